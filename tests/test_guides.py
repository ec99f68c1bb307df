"""Three real jobs, run from the guides' own commands."""

import csv
from pathlib import Path

import duckdb
import pytest

from tests import examples, manual, planted


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def values(database, query):
    with duckdb.connect(database, read_only=True) as con:
        return [row[0] for row in con.sql(query).fetchall()]


def test_a_research_office(run, tmp_path):
    examples.office(tmp_path)
    own = (
        "select sum(hash(t)) from publications as t union all select sum(hash(t)) from grants as t"
    )
    before = values("office.duckdb", own)
    _, by_staff, _ = manual.follow("docs/guides/research-office.md", run)

    assert values("office.duckdb", own) == before
    ranking = list(csv.DictReader(Path("departments.csv").read_text().splitlines()))
    assert {row["department"] for row in ranking} == {"Physics", "History", "Biology"}
    assert [row["rank"] for row in ranking] == ["1", "2", "3"]
    assert len(by_staff) == 3
    grants = duckdb.sql("select holder, paper_percentile from 'grants.parquet'").fetchall()
    assert [holder for holder, _ in grants] == [planted.PIONEER] * 6
    assert min(percentile for _, percentile in grants) > 75
    assert Path("physics.html").exists()


def test_a_scientometrician(run, tmp_path):
    examples.exports(tmp_path)
    merged, *_ = manual.follow("docs/guides/merging-exports.md", run)

    def found(query):
        return values("study.duckdb", query)

    assert len(merged) == 100
    assert found("select count(*) from wake.documents") == [486]
    assert found("select bool_and(is_current) from wake.stages") == [True]
    authors_of = "select count(distinct author_id) from wake.authorships where printed_name like"
    assert found(f"{authors_of} 'Neer%'") == [1]
    assert found(f"{authors_of} 'Wang%'") == [2]
    assert not {*planted.WORDS[:2], "publisher"} & set(found("select term from wake.terms"))
    assert found("select count(rate) > 0 from wake.topic_impact") == [True]


def test_a_historian(run, tmp_path):
    examples.archives(tmp_path)
    languages, clusters, bursts, chinese = manual.follow("docs/guides/archives.md", run)

    assert languages == [("de",)]
    assert "1999-01" in {birth for _, _, birth in clusters}
    assert bursts
    terms = set(values("liste.duckdb", "select term from wake.terms"))
    assert {"brücke", "äpfel"} <= terms
    assert not terms & {
        *examples.GERMAN["function words"].split(),
        "zitat",
        "unterschrift",
        "hallo",
    }
    assert "Ольга Мостова" in values("liste.duckdb", "select name from wake.authors")
    assert values("liste.duckdb", "select arg_max(title, score) from wake.influence") == [
        "Vorschlag zur Brücke"
    ]
    assert "@example.org" not in Path("liste.html").read_text(encoding="utf-8")

    assert len(chinese) == 5
    same_subject = """select avg((('大桥' in a.title) = ('大桥' in b.title))::integer)
                      from wake.neighbors join wake.documents as a using (doc_id)
                      join wake.documents as b on b.doc_id = neighbor_id where rank <= 14"""
    assert values("news.duckdb", same_subject)[0] > 0.95
    labels = values("news.duckdb", "select unnest(terms) from wake.clusters")
    assert not set(labels) & set(examples.CHINESE["function words"].split())
