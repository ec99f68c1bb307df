"""The report in a real browser. Any console message or network request fails the test."""

import csv
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import textwake
from tests import pages, planted

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)  # a busy machine is no failure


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
    counts = table.locator("tbody td:nth-child(3)")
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


def search(page, text):
    page.locator("#search").fill(text)
    expect(page.locator("#found [role=status]")).to_contain_text(f"“{text}”")
    return page.locator("#found")


def test_search_gives_an_authors_rank_figures_and_documents(page, built):
    [(name, rank, n_ranked)] = built.sql(
        "select arg_max(name, rank), max(rank), count(rank) from wake.author_influence"
    ).fetchall()
    first, last = name.split()
    entry = search(page, f"{last.upper()}, {first}").locator(".found-author ol > li").first
    expect(entry).to_contain_text(name)
    expect(entry).to_contain_text(f"Rank {rank} of {n_ranked} by average influence")
    expect(entry.locator("ul a").first).to_be_visible()
    expect(search(page, "Pia Jane Neer")).to_contain_text("No name, topic or title has")
    expect(search(page, "Piano Neer").locator(".found-author")).to_contain_text(planted.PIONEER)
    expect(search(page, "journal b").locator(".found-venue b")).to_have_text(["Journal B"])
    page.keyboard.press("Escape")
    expect(page.locator("#found")).to_be_hidden()


def test_search_says_why_a_document_has_no_score(page, built):
    [(doi,)] = built.sql(
        """select max(doi) from wake.influence join wake.documents using (doc_id)
           where unscored = 'too recent'"""
    ).fetchall()
    expect(search(page, doi).locator(".found-document li").first).to_contain_text("too recent")
    page.keyboard.press("Escape")


def test_a_table_goes_on_past_its_first_rows(page):
    page.locator("#leading-documents").get_by_text("See the rest").click()
    page.locator("#found").get_by_text("Show more").click()
    expect(page.locator("#found ol > li")).to_have_count(100)
    expect(page.locator("#found ol > li").last).to_contain_text("Rank 100 of")
    page.keyboard.press("Escape")
    expect(page.locator("#leading-documents").get_by_text("See the rest")).to_be_focused()


def test_a_topics_view_opens_and_closes_by_keyboard(page):
    link = page.locator("#findings a.topic").first
    link.press("Enter")
    view = page.locator(".view:visible")
    expect(view).to_be_focused()
    expect(view.locator("h2")).to_have_text(link.text_content())
    expect(view.locator(".chart svg").first).to_be_visible()
    page.keyboard.press("Tab")
    expect(view.locator(".close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(view).to_have_count(0)
    expect(link).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type(link.text_content())
    page.locator(".found-topic a").first.press("Enter")
    expect(view.locator("h2")).to_have_text(link.text_content())
    view.locator(".close").click()
    expect(view).to_have_count(0)


def test_each_finding_leads_to_its_evidence(page):
    links = page.locator("#findings .evidence").all()
    assert len(links) > 6
    for link in links:
        link.click()
        expect(page.locator(link.get_attribute("href"))).to_be_in_viewport()
    page.locator("#findings").get_by_role("button", name=planted.PIONEER).press("Enter")
    expect(page.locator("#found li").first).to_contain_text("Rank 1 of")
    page.keyboard.press("Escape")


def test_a_phone_in_the_dark_and_then_in_print(browser, file):
    with opened(browser, file, 375, color_scheme="dark") as page:
        page.locator(".fold").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")
        page.emulate_media(media="print")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.locator(".save:visible, #search:visible")).to_have_count(0)


def test_it_reads_without_javascript(browser, file):
    with opened(browser, file, java_script_enabled=False) as page:
        assert planted.PIONEER in page.locator("#findings").inner_text()
        page.locator("#leading-documents summary").first.click()
        assert page.locator(".why").first.is_visible()
        assert page.locator(".save:visible, .link:visible, input:visible").count() == 0
        page.locator("#findings a.topic").first.click()
        assert "Typical" in page.locator(".view:visible").inner_text()


def test_traps_stay_text_in_search_results_and_files(browser, built_file, tmp_path):
    (tmp_path / "cells.sql").write_text("select unnest(['+1', ' @a', 'a;=b', 'a-b']) as a, -1 as n")
    with pages.trapped_copy(built_file, tmp_path) as con:
        file = textwake.report(con, tmp_path / "report.html", section=tmp_path / "cells.sql")
    with opened(browser, file) as page:
        found = search(page, "<img src=x onerror>")
        for kind in ("topic", "author", "venue", "document"):
            expect(found.locator(f".found-{kind} b").first).to_contain_text(pages.TRAP)
        assert page.locator("a[href^=javascript], img").count() == 0
        page.keyboard.press("Escape")
        row = saved_rows(page, page.locator("#leading-documents"))[0]
        assert row["title"].startswith(f"'{pages.TRAP}")
        cells = saved_rows(page, page.locator("#cells"))
        assert [cell["a"] for cell in cells] == ["'+1", "' @a", "a;'=b", "a-b"]
        assert cells[0]["n"] == "-1"
        assert page.evaluate("window.ran") is None
