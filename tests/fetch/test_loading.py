"""Loading what was fetched."""

import json
import shutil

import textwake
from tests import databases
from tests import openalex_server as api
from textwake.fetching import download


def test_counts_run_to_the_day_of_the_fetch(fetch, server, folder, con, monkeypatch):
    """Not to the works' last change, nor to the citations from works that are dated ahead."""
    for one in server.works[:100]:
        one["counts_by_year"].append({"year": 2022, "cited_by_count": 1})
    server.script = {3: api.SPENT}
    monkeypatch.setattr(download, "today", lambda: "2021-12-31")
    fetch()
    monkeypatch.setattr(download, "today", lambda: "2022-01-01")
    fetch()
    textwake.load(con, folder)
    query = "select last_counted_year, count(*) from wake.stored_records group by all order by all"
    assert con.sql(query).fetchall() == [(2021, 200), (2022, 150)]


def test_a_load_says_when_a_folder_is_partly_fetched(fetch, run, server, folder, tmp_path):
    database = tmp_path / "field.duckdb"
    server.script = {2: api.SPENT}
    fetch()
    for source in (folder, shutil.make_archive(tmp_path / "copy", "zip", folder)):
        code, _, err = run("load", database, source)
        assert code == 0
        assert "is only partly fetched, with 100 of 350 works" in err
    fetch()
    _, _, err = run("load", database, folder)
    assert "fetch" not in err
    assert "The collection has 350 documents" in err


def test_a_fetch_loads_as_the_works_themselves_do(fetch, server, folder, tmp_path):
    server.works = api.planted_works("tides")
    (tmp_path / "works.json").write_text(json.dumps(server.works))
    fetch()
    loaded = []
    for source in (folder, tmp_path / "works.json"):
        with databases.empty() as con:
            textwake.load(con, source)
            queries = (
                "select doc_id, title, text, year from wake.documents",
                "from wake.citations",
            )
            loaded.append([con.sql(f"{query} order by all").fetchall() for query in queries])
    assert loaded[0] == loaded[1]
    assert all(loaded[0])
