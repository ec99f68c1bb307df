"""The report in a real browser. Any console message or network request fails the test."""

import csv
import shutil
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import textwake
from tests import pages

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def file(built_file, tmp_path_factory):
    with textwake.connect(built_file, read_only=True) as con:
        return textwake.report(con, tmp_path_factory.mktemp("browser") / "report.html")


@contextmanager
def opened(browser, file, width=1440, **settings):
    page = browser.new_page(viewport={"width": width, "height": 900}, **settings)
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url == file.as_uri() or faults.append(request.url))
    page.goto(file.as_uri())
    if settings.get("java_script_enabled", True):
        page.wait_for_selector("[aria-busy]", state="detached", timeout=60_000)
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def page(browser, file):
    with opened(browser, file) as page:
        yield page


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def saved_rows(page, figure):
    with saved(page, figure.get_by_text("Save as CSV")).open(encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


def test_sort_filter_and_save_a_table(page):
    table = page.locator("#leading-authors")
    names = table.locator("tbody:not([hidden]) .name")
    counts = table.locator("tbody td:nth-child(2)")
    table.get_by_role("button", name="Documents").click()
    shown = [int(text) for text in counts.all_inner_texts()]
    assert shown == sorted(shown, reverse=True)
    table.get_by_role("button", name="Documents").press("Enter")
    assert [int(text) for text in counts.all_inner_texts()] == sorted(shown)
    assert [row["name"] for row in saved_rows(page, table)] == names.all_inner_texts()
    table.get_by_role("searchbox").fill("NÉER pia")
    expect(names).to_have_text(["Pia Neer"])
    expect(table.locator("output")).to_have_text("1 of 20")
    assert [row["name"] for row in saved_rows(page, table)] == ["Pia Neer"]


def test_a_row_opens_by_keyboard_and_stays_with_its_document(page):
    table = page.locator("#leading-documents")
    title = table.locator("summary .name").first.inner_text()
    expect(table.locator(".why:visible")).to_have_count(0)
    table.locator("summary").first.press("Enter")
    table.get_by_role("button", name="Document", exact=True).click()
    row = table.locator("tbody", has=page.locator(".why:visible"))
    expect(row.locator("summary")).to_have_text(title)
    expect(row).to_contain_text("Both use:")


def test_every_chart_is_drawn_and_one_saves_with_its_colors(page):
    marks = page.locator(".chart").evaluate_all(
        "charts => charts.map(chart => chart.querySelectorAll('.role-mark > *').length)"
    )
    assert len(marks) > 10
    assert min(marks) > 0
    svg = saved(page, page.locator("#topic-shares .save")).read_text(encoding="utf-8")
    assert ElementTree.fromstring(svg)[0].text == "Each topic’s share of the documents"
    assert 'fill="#1a62a8"' in svg
    assert "var(" not in svg


def test_the_map_follows_its_slider(page):
    figure = page.locator("#document-map")
    bright = figure.locator(".mark-symbol path[opacity='0.9']")
    expect(bright).to_have_count(486)
    figure.get_by_role("slider").press("ArrowRight")
    expect(figure.locator("output")).to_have_text("2001")
    expect(bright).to_have_count(30)


def test_a_phone_in_the_dark_and_then_in_print(browser, file):
    with opened(browser, file, 375, color_scheme="dark") as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert page.locator("#topic-shares svg").bounding_box()["width"] <= 375 - 32
        expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")
        page.set_viewport_size({"width": 700, "height": 900})
        expect(page.locator("#topic-shares svg")).to_have_attribute("width", "644")
        page.emulate_media(media="print")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.locator(".save:visible")).to_have_count(0)


def test_it_reads_without_javascript(browser, file):
    with opened(browser, file, java_script_enabled=False) as page:
        assert "Pia Neer" in page.locator("#findings").inner_text()
        page.locator("#leading-documents summary").first.click()
        assert page.locator(".why").first.is_visible()
        assert page.locator(".save:visible, input:visible").count() == 0


def test_traps_stay_text_in_charts_tooltips_and_files(browser, built_file, tmp_path):
    (tmp_path / "cells.sql").write_text("select unnest(['+1', ' @a', 'a;=b', 'a-b']) as a, -1 as n")
    with pages.trapped_copy(built_file, tmp_path) as con:
        file = textwake.report(con, tmp_path / "report.html", section=tmp_path / "cells.sql")
    with opened(browser, file) as page:
        page.locator("#document-map .mark-symbol path").last.hover(force=True)
        expect(page.locator("#vg-tooltip-element")).to_contain_text(pages.TRAP)
        expect(page.locator("#topic-counts svg")).to_contain_text("=1+1 </script>")
        ElementTree.parse(saved(page, page.locator("#document-map .save")))
        row = saved_rows(page, page.locator("#leading-documents"))[0]
        assert row["title"].startswith(f"'{pages.TRAP}")
        cells = saved_rows(page, page.locator("#cells"))
        assert [cell["a"] for cell in cells] == ["'+1", "' @a", "a;'=b", "a-b"]
        assert cells[0]["n"] == "-1"
        assert page.evaluate("window.ran") is None
        assert page.locator("img").count() == 0
