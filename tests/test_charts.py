"""Charts as saved figures, drawn without a browser, and the rules that lay them out."""

import itertools
import re
import shutil
import subprocess
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest

import textwake
from tests import pages, planted
from textwake import TextwakeError
from textwake.reports import prose
from textwake.reports.charts import courses, labels, layout
from textwake.reports.charts.catalog import Charts
from textwake.reports.charts.names import NAMES
from textwake.reports.charts.palette import Palette
from textwake.reports.charts.timeline import Timeline
from textwake.reports.options import ReportOptions
from textwake.reports.results import Queries

SVG = "{http://www.w3.org/2000/svg}"
LATE_WORD = planted.WORDS[800]  # of the theme that takes off last
ARGUMENTS = {
    "topic-course": {"topic": 1},
    "topic-impact": {"topic": 1},
    "phrase": {"phrase": LATE_WORD},
}


def texts(figure):
    root = ElementTree.fromstring(figure.svg)
    return [" ".join(text.itertext()) for text in root.iter(f"{SVG}text")]


def charts_of(con, **options):
    return Charts(Queries(con, ReportOptions(**options)))


def rows_in(spec):
    if isinstance(spec, dict):
        yield spec
    if isinstance(spec, dict | list):
        for part in spec.values() if isinstance(spec, dict) else spec:
            yield from rows_in(part)


def timeline_of(con, counts):
    """Of a collection with so many documents in each year."""
    years = [year for year, n in counts.items() for _ in range(n)]
    rows = [{"text": f"text number {i}", "year": year} for i, year in enumerate(years)]
    textwake.load(con, planted.table(rows), period="year")
    return Timeline(Queries(con, ReportOptions())("periods"))


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_figure_stands_alone(built, name, tmp_path):
    figure = textwake.chart(built, name, **ARGUMENTS.get(name, {}))
    root = ElementTree.parse(figure.save(tmp_path / "figure.svg")).getroot()
    assert figure._repr_svg_() == figure.svg
    assert root[0].attrib["fill"] == "#fff"
    assert root.attrib["width"] == "900"
    assert 250 < float(root.attrib["height"]) < 1200
    assert figure.title in texts(figure)
    assert any(re.match(r"20\d\d\b.* \w+ ", text) for text in texts(figure))  # period, then note
    assert not re.search(r"var\(|NaN|undefined|href=", figure.svg)


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="there is no rsvg-convert on PATH")
def test_another_renderer_paints_every_topic_in_its_color(built, tmp_path):
    file = textwake.chart(built, "topic-shares").save(tmp_path / "shares.svg")
    pdf = subprocess.run(["rsvg-convert", "-f", "pdf", file], check=True, capture_output=True)
    pixels = pypdfium2.PdfDocument(pdf.stdout)[0].render(rev_byteorder=True).to_numpy()[..., :3]
    charts = charts_of(built)
    for (topic,) in built.sql("select cluster_id from wake.clusters").fetchall():
        color = list(bytes.fromhex(charts.color(topic)[-7:-1]))
        assert (pixels == color).all(axis=2).sum() > 300


def test_png_and_pdf_are_what_their_names_say(built, tmp_path):
    figure = textwake.chart(built, "output", title="Papers <b>& more</b>", width=500)
    png = figure.save(tmp_path / "a.PNG").read_bytes()
    assert png[:4] == b"\x89PNG"
    assert int.from_bytes(png[16:20]) == 1500
    text = pypdfium2.PdfDocument(figure.save(tmp_path / "a.pdf"))[0].get_textpage().get_text_range()
    assert "Papers <b>& more</b>" in text
    assert "Documents per year" in text
    with pytest.raises(TextwakeError, match=r"\.svg, \.png or \.pdf"):
        figure.save(tmp_path / "a.html")


def test_a_report_refuses_the_name_of_another_format(built, tmp_path):
    with pytest.raises(TextwakeError, match="print it from a browser"):
        textwake.report(built, tmp_path / "report.PDF")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("pie", {}, "choose from topic-shares"),
        ("topic-course", {}, "needs a topic"),
        ("topic-course", {"topic": 99}, r"No topic matches 99: choose from 1 \("),
        ("topic-course", {"topic": "x"}, "Several topics match"),
        ("output", {"topic": 1}, "takes no topic"),
        ("output", {"year": 2005}, "takes no year"),
        ("output", {"width": 10}, "Give a width"),
        ("document-map", {"year": 1900}, "covers 2001–2016"),
        ("phrase", {}, "needs a phrase"),
        ("phrase", {"phrase": "it's $top"}, r"no document has “it's \$top”"),
    ],
)
def test_a_wrong_request_is_explained(built, name, given, message):
    with pytest.raises(TextwakeError, match=message):
        textwake.chart(built, name, **given)


def test_a_chart_names_the_stage_that_it_lacks(con):
    timeline_of(con, {2001: 3, 2002: 3})
    with pytest.raises(TextwakeError, match="--only clusters"):
        textwake.chart(con, "topic-shares")
    assert [name for name in NAMES if charts_of(con).use(name)] == ["output"]


def test_a_topic_is_chosen_by_label_and_a_stop_by_year(built):
    ((label,),) = built.sql("select label from wake.clusters where cluster_id = 2").fetchall()
    assert textwake.chart(built, "topic-course", topic=label.upper()).title.startswith(label)
    figure = textwake.chart(built, "document-map", year=2001)
    assert len(re.findall(r'<path[^>]* opacity="0.9"', figure.svg)) == 30


def test_the_figures_that_a_text_can_quote_are_on_the_charts(built):
    courses = built.sql("select cluster_id, early_share, late_share from wake.clusters").fetchall()
    for topic, *shares in courses[:3]:
        drawn = texts(textwake.chart(built, "topic-course", topic=topic))
        assert {prose.percent(share) for share in shares} <= set(drawn)
    rates = "select topic_id, earlier_rate, recent_rate from wake.topic_trends limit 1"
    for topic, *both in built.sql(rates).fetchall():
        drawn = texts(textwake.chart(built, "topic-impact", topic=topic))
        assert {f"{rate:.1f}×" for rate in both} | {"usual, 1×"} <= set(drawn)
    phrases = "select term, early_share, late_share from wake.term_trends limit 1"
    ((term, *shares),) = built.sql(phrases).fetchall()
    drawn = texts(textwake.chart(built, "phrase", phrase=term))
    assert {prose.percent(share) for share in shares} <= set(drawn)


def test_a_peak_is_a_whole_bar_and_strays_set_no_axis(con):
    """A century in bars of five years, with one theme in the middle and one stray long before."""
    rows = planted.documents()
    for i, row in enumerate(rows):
        row["year"] = 1945 + i % 10 if row["theme"] == 3 else 1900 + i % 100
        del row["date"]
    rows[0]["year"] = 1700
    textwake.load(con, planted.table(rows))
    textwake.analyze(con, only="clusters", clusters=4)
    charts = charts_of(con)
    ((topic,),) = con.sql(
        """select mode(cluster_id) from wake.document_clusters
           join wake.documents using (doc_id) where year between 1945 and 1954"""
    ).fetchall()
    peak = charts.peak(topic)
    first, last = peak["when"].split("–")
    ((share,),) = con.sql(
        f"""select avg((cluster_id = {topic})::int) from wake.document_clusters
            join wake.documents using (doc_id) where year between {first} and {last}"""
    ).fetchall()
    assert peak["share"] == pytest.approx(share)
    assert prose.percent(share) in texts(textwake.chart(con, "topic-course", topic=topic))
    tops = charts.make("topic-course").spec["params"][0]["value"]
    assert tops[topic] == pytest.approx(share)
    assert max(tops.values()) < 1


def test_a_peak_is_not_quoted_from_a_taller_bar_of_another_time():
    shares = {"1961": 0.13, "1962": 0.01, "1963": 0.04, "1964": 0.05, "1965": 0.02}
    bars = [{"first_period": year, "share": share} for year, share in shares.items()]
    time = SimpleNamespace(bar_of={year: {"when": year, "pale": False} for year in shares})
    for peak_period in ("1963", "1964", "1965"):
        assert courses.peak(bars, peak_period, time)["when"] == "1964"


def test_strays_take_one_bar_and_only_an_incomplete_period_is_called_so(con):
    counts = {1940: 1, 1948: 1, 1955: 1} | dict.fromkeys(range(1962, 2023), 20) | {2026: 1}
    time = timeline_of(con, counts)
    first, *middle, last = time.bars
    assert (first["when"], first["total"], last["when"]) == ("1940–1961", 3, "2023–2026")
    assert first["end"] / time.length < 0.05
    assert middle[-1]["when"] == "2022"  # shorter than the others, but complete
    assert not any(bar["incomplete"] or bar["pale"] for bar in middle)
    assert "1940–1961: 3 documents" in time.note()


@pytest.mark.parametrize("n_topics", [1, 13, 14, 60])
def test_topics_have_their_own_colors_and_a_dozen_bands(n_topics):
    topics = [
        {"cluster_id": i, "label": f"t{i}", "n_documents": 100 - i, "robust_trend": None}
        for i in range(1, n_topics + 1)
    ]
    topics[-1] |= {"robust_trend": "rising", "movement": 0.1}
    palette = Palette(topics)
    assert len({row["color"][-7:] for row in palette.key()}) == n_topics
    names = [band["label"] for band in palette.bands()]
    assert len(names) == min(13, n_topics)
    assert f"▲ t{n_topics}" in names  # the smallest, but it moved
    assert (names[-1] == f"{n_topics - 12} other topics") == (n_topics > 13)


def test_a_slight_rise_has_a_band_however_many_topics_peaked():
    trends = ["peaked"] * 19 + ["rising"]
    topics = [
        {"cluster_id": i, "label": "", "robust_trend": t, "movement": 1 / i, "n_documents": 99 - i}
        for i, t in enumerate(trends, 1)
    ]
    assert 20 in Palette(topics).featured


def test_a_topic_has_one_color_in_every_chart(built):
    charts = charts_of(built)
    for name in ("topic-shares", "topic-course", "topic-impact", "document-map"):
        keys = [row for row in rows_in(charts.make(name).spec) if {"id", "color"} <= row.keys()]
        assert len(keys) > 1
        assert all(row["color"] == charts.color(row["id"]) for row in keys)


def test_a_selection_of_bursts_says_so(built):
    query = Queries(built, ReportOptions())
    rows = query("bursts").rows
    assert "Shown are" not in Charts(query).make("bursts").note
    del rows[3:]
    ((n,),) = built.sql("select count(*) from wake.bursts").fetchall()
    assert f"Shown are 3 of {n}" in Charts(query).make("bursts").note


def test_no_chart_has_a_title_from_outside_the_subset(built):
    charts = charts_of(built, where="department = 'Physics'")
    drawn = "".join(str(charts.make(name, LATE_WORD).spec) for name in NAMES)
    titles = built.sql("select title, department = 'Physics' from wake.document_details").fetchall()
    assert all((title in drawn) == is_inside for title, is_inside in titles)


def test_markup_in_labels_stays_text(built_file, tmp_path):
    with pages.trapped_copy(built_file, tmp_path) as con:
        for name in ("topic-counts", "topic-course", "bursts", "coauthors"):
            figure = textwake.chart(con, name, **ARGUMENTS.get(name, {}))
            tags = {node.tag for node in ElementTree.fromstring(figure.svg).iter()}
            assert f"{SVG}script" not in tags
            assert any("</script>" in text for text in texts(figure))


def test_a_layout_is_repeatable_and_keeps_groups_together():
    groups = (range(6), range(6, 12))
    links = [pair for group in groups for pair in itertools.combinations(group, 2)]
    places = layout.places(12, links)
    assert places == layout.places(12, links)
    across = np.array(places)[:, 0].reshape(2, 6)
    assert across.min(axis=1).max() > across.max(axis=1).min()
    assert sorted(place[0] for place in layout.places(2, [(0, 1)])) == [0, 1]


@pytest.mark.parametrize(
    ("reference", "year", "name"),
    [
        ("MARLOW KT, 1981, OLD BONES", 1981, "Marlow 1981"),
        ("Van Tessel Ida., 1999, J OLD", 1999, "Van Tessel 1999"),
        ("Ng, Wen, 2003, A title", 2003, "Ng 2003"),
        ("", 2003, "2003"),
        ("W123", None, "W123"),
    ],
)
def test_a_work_is_named_by_author_and_year(reference, year, name):
    assert labels.work(reference, year) == name


def test_a_label_is_wrapped_or_loses_whole_terms():
    label = "magnetic resonance imaging, diffusion tensor, tractography"
    assert labels.wrapped(label, 130, most_lines=2) == ["magnetic resonance", "imaging"]
    assert " ".join(labels.wrapped(label, 230, most_lines=2)) == label


def test_labels_make_way_for_each_other():
    rows = [{"label": "a label", "u": 0.5, "v": 0.5}] * 3
    assert [row["lift"] for row in labels.fitting(rows, 600, 400, labels.BY_DOTS)] == [14, -14]
