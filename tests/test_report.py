import datetime
import json
import re

import duckdb
import pytest

import textwake
from tests import pages, planted
from textwake.errors import TextwakeError
from textwake.reports import lookup
from textwake.reports.prose import percent


@pytest.fixture(scope="module")
def page(built_file, tmp_path_factory):
    with textwake.connect(built_file, read_only=True) as con:
        return pages.write(con, tmp_path_factory.mktemp("report"))


def column(con, query):
    return [row[0] for row in con.execute(query).fetchall()]


def test_it_has_every_section_and_each_link_leads_somewhere(page):
    ids = page.attribute("id")
    assert {"findings", "clusters", "documents", "authors", "impact", "map", "method"} <= set(ids)
    assert len(ids) == len(set(ids))
    assert {href[1:] for href in page.attribute("href") if href[0] == "#"} <= set(ids)
    assert '<meta name="generator" content="textwake">' in page.html[:300]


def first_page(page):
    return page.text.partition("Topics over time")[0]


def test_the_findings_name_what_rose_and_faded_and_who_led(page, built):
    findings = first_page(page)
    robust = built.sql(
        """select label, early_share, late_share from wake.clusters
           where is_robust and trend in ('rising', 'fading')"""
    ).fetchall()
    [title] = column(
        built,
        """select arg_max(impact.title, score * normalized_citations)
           from wake.influence join wake.document_impact as impact using (doc_id)
           where is_leader""",
    )
    assert len(robust) > 1
    for label, early, late in robust:
        assert f"{label} {percent(early)} → {percent(late)}" in findings
    assert title in findings.partition("by both together:")[2][: len(title) + 1]
    assert planted.PIONEER in findings.partition("Leading authors")[2]


def test_only_what_survives_its_checks_is_headlined(built_copy, tmp_path):
    with textwake.connect(built_copy) as con:
        for view, doubts in (
            ("clusters", "false as is_robust, 'One venue explains it.' as trend_note"),
            ("influence", "false as is_leader"),
            ("evaluation", "0.4 as correlation, 0.35 as lower_bound, 0.45 as upper_bound"),
        ):
            con.execute(f"create table own_{view} as select * replace ({doubts}) from wake.{view}")
            con.execute(f"create or replace view wake.{view} as from main.own_{view}")
        con.execute("insert into wake.topic_corrections (topic, action) values ('999', 'hide')")
        page = pages.write(con, tmp_path)
    assert "No topic clearly rose or faded" in first_page(page)
    assert "apparent trends failed those checks" in first_page(page)
    assert "No high score is borne out" in first_page(page)
    assert "1 correction of the topics had no effect" in first_page(page)
    assert "Among the 426 documents with both a score" in first_page(page)
    assert "not clearly better than going by a text’s length alone (0.40)" in first_page(page)
    assert "One venue explains it." in page.text


def test_every_topic_has_a_view(page, built):
    views = dict(re.findall(r'id="topic-(\d+)"(.*?)</article>', page.html, flags=re.DOTALL))
    typical = "select cluster_id, title from wake.typical_documents where rank = 1"
    titles = built.sql(typical).fetchall()
    assert len(views) == len(titles)
    for cluster_id, title in titles:
        assert title in views[str(cluster_id)].partition("Typical")[2]


def test_the_reviewers_tables_are_those_of_the_views(page, built):
    for table, view, name in (("authors", "author", "name"), ("venues", "venue", "venue")):
        rows = built.sql(f"select {name}, n_published, citations, h_index from wake.{view}_impact")
        shown = [
            (row["name"], row["n_published"], row["citations"], row["h_index"])
            for row in page.tables[f"largest_{table}"]
        ]
        assert set(shown) <= set(rows.fetchall())
        assert shown[0][1] == max(row[1] for row in rows.fetchall())


def test_a_topic_is_above_the_usual_rate_if_most_recent_years_are(built):
    trends = built.sql("select topic_id, split_year, is_above_usual from wake.topic_trends")
    years = built.sql("select topic_id, year, normalized_lower from wake.topic_impact").fetchall()
    for topic, since, is_above in trends.fetchall():
        above = [low > 1 for t, y, low in years if t == topic and y >= since and low is not None]
        assert is_above == (2 * sum(above) > len(above))


def test_no_title_from_outside_a_subset_is_in_the_file(built_copy, tmp_path):
    with textwake.connect(built_copy) as con:
        con.execute(
            """update wake.stored_documents set title = case
                   when (extra ->> 'department') = 'History' then 'Shown ' else 'Withheld '
               end || title"""
        )
        page = pages.write(con, tmp_path, where="department = 'History'")
    assert "Shown " in page.unpacked
    assert "A document outside the selection" in page.text
    assert "Withheld" not in page.html + page.unpacked


def test_a_large_collection_keeps_its_most_notable_documents(built, tmp_path, monkeypatch):
    monkeypatch.setattr(lookup, "MOST_DOCUMENTS", 60)
    data = json.loads(pages.write(built, tmp_path).unpacked)
    documents = data["tables"]["document"]
    assert len(documents["name"]) == 60
    assert 1 in documents["rank"]
    assert data["totals"]["document"]["all"] == 486


def test_nothing_is_claimed_of_a_collection_without_history(con, tmp_path):
    rows = planted.documents(240)[:240]
    for row, other in zip(rows, planted.documents(240, seed=1), strict=False):
        row["date"] = other["date"].replace(year=2001 + sum(map(ord, other["text"])) % 16)
    undated = [row | {"id": f"u{row['id']}", "date": None} for row in planted.documents(40, 2)[:40]]
    textwake.load(con, planted.table(rows + [row | {"doi": None} for row in undated]))
    textwake.analyze(con, only=["clusters", "influence"])
    text = pages.write(con, tmp_path).text
    assert "No topic clearly rose or faded" in text
    assert "No author’s documents were followed more" in text
    assert "no citations here to check" in text
    assert "Most active authors" in text
    assert "rest on 240 of the 280 documents" in text
    assert "40 with no date" in text


def test_a_trend_is_a_headline_only_if_it_survives_the_number_of_topics(built_copy, tmp_path):
    with textwake.connect(built_copy) as con:
        con.execute(
            "create table trends as from wake.topic_trends where change is not null limit 1"
        )
        for is_strong in (True, False):
            con.execute(
                f"""create or replace view wake.topic_trends as
                    select * replace ('rising' as trend, {is_strong} as is_strong) from trends"""
            )
            text = pages.write(con, tmp_path).text
            assert ("is gaining attention" in text) == is_strong
            assert ("perhaps gaining" in text) != is_strong


def test_the_authors_are_those_of_the_view(page, built):
    ranked = built.execute(
        """select name, lower_bound from wake.author_influence
           order by is_leader desc, total_lead desc, rank, name limit 20"""
    ).fetchall()
    shown = [
        (row["name"], pytest.approx(row["lower_bound"])) for row in page.tables["leading_authors"]
    ]
    assert ranked == shown


def test_every_figure_shows_sql_that_runs_in_plain_duckdb(page, built_copy):
    figures = re.findall(r"<figure.*?</figure>", page.html, flags=re.DOTALL)
    assert all(sql.endswith(";") for sql in page.sql)
    assert len(figures) > 12
    assert all("<pre" in figure for figure in figures)
    with duckdb.connect(built_copy, read_only=True) as plain:
        results = [plain.execute(sql).fetchall() for sql in set(page.sql)]
    venues = [tuple(row.values()) for row in page.tables["leading_venues"]]
    assert any([row[:2] for row in rows] == [row[:2] for row in venues] for rows in results)


def test_title_top_and_where(built, tmp_path):
    where = "department = 'History' -- $ours"
    page = pages.write(built, tmp_path, title="Our <field>", top=3, where=where)
    history = column(built, f"select doc_id from wake.document_details where {where}")
    leaders = [row["doc_id"] for row in page.tables["leading_documents"]]
    assert "<h1>Our &lt;field&gt;</h1>" in page.html
    assert len(leaders) == 3
    assert set(leaders) <= set(history)
    assert sum(row["n_scored"] for row in page.tables["leading_venues"]) <= len(history)
    assert f"cover the {len(history)} documents where {where}" in page.text
    for sql in {sql for sql in page.sql if where in sql}:
        built.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "faculty = 1"}, "--where takes a condition.*faculty"),
        ({"where": "year = 1066"}, "No document meets"),
        ({"where": "true); drop view wake.authors; select (1"}, "--where takes a condition"),
        ({"section": "absent.sql"}, "Cannot read the section absent.sql"),
        ({"templates": "absent"}, "There is no folder absent"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(built, tmp_path, options, message):
    with pytest.raises(TextwakeError, match=message):
        pages.write(built, tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_a_section_from_a_file(built, tmp_path):
    file = tmp_path / "by_year.sql"
    file.write_text(
        "-- Output by year\n-- All of it.\n"
        "select year, count(*) * 100 as n, 'nan'::double as n, now(), '{\"a\": 1}'::json as j\n"
        "from wake.documents group by year order by year;\n",
        encoding="utf-8-sig",
    )
    (tmp_path / "long.sql").write_text("from range(5000)")
    page = pages.write(built, tmp_path, section=[file, tmp_path / "long.sql"])
    assert "Output by year All of it." in page.text
    assert page.tables["by_year"][0]["n"] == 3000
    assert re.search(r"2001 ?3,000", page.text)
    assert len(page.tables["long"]) == 1000
    assert "the first 1,000 rows" in page.text


@pytest.mark.parametrize(
    "sql", ["delete from wake.stored_documents", "select 1; select 2", "", "selec"]
)
def test_a_section_is_one_select(built_copy, tmp_path, sql):
    (tmp_path / "bad.sql").write_text(sql)
    with textwake.connect(built_copy) as con:
        with pytest.raises(TextwakeError, match=r"Fix the query in .*bad\.sql"):
            pages.write(con, tmp_path, section=tmp_path / "bad.sql")
        assert column(con, "select count(*) from wake.documents") == [486]


def test_a_template_can_be_replaced_or_extended(built, tmp_path):
    (tmp_path / "sections").mkdir()
    (tmp_path / "sections/map.html").write_text("")
    (tmp_path / "page.html").write_text(
        '{% extends "built-in/page.html" %}{% block footer %}For the {{ name }} board{% endblock %}'
    )
    page = pages.write(built, tmp_path, templates=tmp_path)
    assert "For the field board" in page.text
    assert "map" not in page.attribute("id")
    (tmp_path / "page.html").write_text("\n{% if %}")
    with pytest.raises(TextwakeError, match=r"page\.html, line 2"):
        pages.write(built, tmp_path, templates=tmp_path)


def test_a_section_without_data_says_what_to_do(con, tmp_path):
    with pytest.raises(TextwakeError, match="load"):
        pages.write(con, tmp_path)
    textwake.load(con, planted.table(planted.documents(120)).drop_columns("authors"))
    assert "textwake analyze DB --only clusters" in pages.write(con, tmp_path).text
    textwake.analyze(con, only="neighbors")
    page = pages.write(con, tmp_path)
    assert page.tables["leading_documents_by_lead_lag"]
    assert "No authors were loaded" in page.text
    textwake.analyze(con, only="topics")
    assert "no citations by year" in pages.write(con, tmp_path).text


def test_stale_results_are_left_out(built_copy, tmp_path):
    with textwake.connect(built_copy) as con:
        textwake.load(con, planted.table([planted.documents(1, seed=5)[0] | {"id": "new"}]))
        page = pages.write(con, tmp_path)
    assert not {"clusters", "documents", "impact"} & set(page.attribute("id"))
    assert "textwake analyze DB --only influence" in page.text


def test_one_author_to_a_period_is_not_ranked(con, tmp_path):
    rows = [
        row | {"authors": [f"Ruler {'AB'[row['date'].year % 2]}"]} for row in planted.documents(120)
    ]
    textwake.load(con, planted.table(rows))
    textwake.analyze(con, only="influence")
    page = pages.write(con, tmp_path)
    assert "leading_authors" not in page.tables
    assert "single author" in page.text


@pytest.mark.parametrize("days", [[0, 0, 0], [0, 400, 800], [0, 0, 1, 1, 300, 300, 301]])
def test_tiny_collections(con, tmp_path, days):
    start = datetime.date(2020, 1, 1)
    rows = [
        row | {"date": start + datetime.timedelta(n), "title": None}
        for row, n in zip(planted.documents(7), days, strict=False)
    ]
    links = planted.table([{"citing_id": "d2", "cited_id": "d0"}])
    textwake.load(con, planted.table(rows), citations=links)
    textwake.analyze(con)
    text = pages.write(con, tmp_path).text
    assert f"{len(days)} documents" in text
    assert not re.search(r"\b(None|nan|inf)\b", text)
