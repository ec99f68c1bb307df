import json
import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import textwake
from tests import databases, formats, planted
from textwake import TextwakeError, database, schema, sql

# `make test` installs it here.
OLD_DUCKDB = Path(sys.prefix, "duckdb-1.4")

TABLES = """select table_name, column_index, column_name, data_type from duckdb_columns()
            semi join duckdb_tables() using (table_oid) where schema_name = 'wake' order by all"""

SCORES = "select doc_id, round(score, 6) from wake.influence"
LEADERS = "select doc_id from main.my_leaders"

COUNT_ROWS = """
import duckdb, json, sys
con = duckdb.connect(sys.argv[1], read_only=True)
con.execute('set enable_progress_bar = false')
print(json.dumps([duckdb.__version__, [len(con.sql(q).fetchall()) for q in sys.argv[2:]]]))
"""


def set_version(path, version):
    with duckdb.connect(path) as con:
        database.store_setting(con, "format version", version)


@pytest.mark.parametrize("version", range(1, schema.FORMAT_VERSION + 1))
def test_each_released_format_opens_whole_and_can_be_added_to(version, tmp_path):
    path = tmp_path / "field.duckdb"
    path.write_bytes(lzma.decompress((formats.FOLDER / f"{version}.duckdb.xz").read_bytes()))
    expected = json.loads((formats.FOLDER / f"{version}.json").read_bytes())
    with textwake.connect(path) as con, databases.empty() as new:
        found = formats.answers(con, expected)
        if version == 1:
            # Influence is defined otherwise now, but the same documents have a score.
            scores = found.pop(SCORES), expected.pop(SCORES)
            assert len({tuple(score is None for _, score in rows) for rows in scores}) == 1
            assert found.pop(LEADERS) and expected.pop(LEADERS)
        assert found == expected
        # A table that changes without a new format would differ here.
        assert con.sql(TABLES).fetchall() == new.sql(TABLES).fetchall()
        textwake.load(con, planted.table(planted.documents(16, seed=1)), id_prefix="new-")
        textwake.analyze(con)
        assert database.scalar(con, "select count(*) from wake.lead_lag") > 38


@pytest.mark.skipif(not (OLD_DUCKDB / "duckdb").is_dir(), reason="needs DuckDB 1.4")
def test_every_view_answers_in_duckdb_1_4(built, built_file):
    queries = [f"from wake.{d.name}" for d in sql.definitions() if "view" in d.kinds]
    queries += [
        "from wake.author_lead_lag(k := 7, space := 'tfidf')",
        "from wake.rank_groups('wake.lead_lag', period, score)",
    ]
    printed = subprocess.check_output(
        [sys.executable, "-c", COUNT_ROWS, built_file, *queries],
        env=os.environ | {"PYTHONPATH": str(OLD_DUCKDB)},
    )
    version, counts = json.loads(printed)
    assert version.startswith("1.4.")
    assert counts == [len(built.sql(query).fetchall()) for query in queries]


def test_a_newer_format_is_refused_untouched(built_copy, run):
    set_version(built_copy, schema.FORMAT_VERSION + 1)
    before = built_copy.read_bytes()
    with pytest.raises(TextwakeError, match="upgrade textwake"):
        textwake.connect(built_copy)
    for command in ("analyze", "status"):
        assert "upgrade textwake" in run(command, built_copy)[2]
    assert built_copy.read_bytes() == before


def test_an_older_format_migrates_in_one_transaction(built_copy, monkeypatch, run, tmp_path):
    first = schema.FORMAT_VERSION
    monkeypatch.setattr(schema, "FORMAT_VERSION", first + 2)
    monkeypatch.setattr(schema, "MIGRATIONS", tmp_path)

    def migrate_to(version, script):
        (tmp_path / str(version)).mkdir(exist_ok=True)
        (tmp_path / str(version) / "added.sql").write_text(script)

    migrate_to(first + 1, "create table wake.added as select 1 as n")
    migrate_to(first + 2, "select error('no')")
    with pytest.raises(duckdb.InvalidInputException):
        textwake.connect(built_copy)
    with duckdb.connect(built_copy) as con:
        assert schema.format_version(con) == first

    migrate_to(first + 2, "update wake.added set n = n + 1")
    query = "select (from wake.added), count(*) from wake.lead_lag"
    assert run("sql", built_copy, query, "--format", "csv")[1].splitlines()[1] == "2,486"


def test_a_migration_that_is_still_in_the_log_replays_without_extensions(tmp_path):
    path, killed = tmp_path / "field.duckdb", tmp_path / "killed.duckdb"
    path.write_bytes(lzma.decompress((formats.FOLDER / "1.duckdb.xz").read_bytes()))
    with textwake.connect(path) as con:
        con.execute("insert into wake.topic_corrections values (1, 'rename', 'Tides')")
        for ending in ("", ".wal"):
            shutil.copyfile(f"{path}{ending}", f"{killed}{ending}")
    with duckdb.connect(killed, config={"autoinstall_extension_repository": str(tmp_path)}) as con:
        assert (
            database.scalar(con, "select label from wake.clusters where cluster_id = 1") == "Tides"
        )
