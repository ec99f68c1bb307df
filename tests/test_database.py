import shutil
import subprocess
import sys
from functools import cache

import duckdb
import pytest

import textwake
from tests import planted
from textwake import TextwakeError, database, sql
from textwake.stages.plan import STAGES

DEFINITIONS = {d.name: d for d in sql.definitions()}
VIEWS = [d for d in sql.definitions() if "view" in d.kinds]
PUBLIC = [d for d in sql.definitions() if not d.name.startswith(("stored_", "step_"))]
STAGE_TABLES = {table for stage in STAGES for table in sql.tables(stage)}
# A call of each macro that has no view, and whose answer always depends on a stage.
STAGE_CALLS = [
    "lead_lag_of('a')", "lineage_of('a')", "phrase_documents('a')", "term_timeline('a')",
    "evaluate_scores('some_scores')", "network('lineage')", "network_nodes('lineage')",
]  # fmt: skip


@cache
def reads_a_stage(name):
    used = DEFINITIONS[name].uses & DEFINITIONS.keys()
    return name in STAGE_TABLES or any(map(reads_a_stage, used))


STAGE_VIEWS = [d.name for d in PUBLIC if "view" in d.kinds and reads_a_stage(d.name)]


def one(con, query):
    return database.scalar(con, query)


def answering_views(con, message):
    """The stages' views that do not fail with this message."""
    answering = []
    con.execute("create temp table some_scores (measure text, doc_id text, score double)")
    for view in STAGE_VIEWS + STAGE_CALLS:
        queries = [f"select * from wake.{view} limit 1", f"select count(*) from wake.{view}"]
        # A filter that no stored row meets must not hide the error.
        queries.append(f"select * from wake.{view} where #1 = '-2099'")
        for query in queries:
            try:
                con.execute(query).fetchall()
                answering.append(query)
            except duckdb.Error as error:
                assert message in str(error), view
    return answering


def test_every_relation_and_column_has_a_comment(built):
    bare = built.sql(
        """select table_name || '.' || column_name, comment from duckdb_columns()
           where schema_name = 'wake' and not starts_with(table_name, 'stored_')
               and column_name not in ('department', 'theme')  -- the user's own
           union all select table_name, comment from duckdb_tables() where schema_name = 'wake'
           union all select view_name, comment from duckdb_views() where schema_name = 'wake'
           union all select function_name, comment from duckdb_functions()
           where schema_name = 'wake'"""
    ).fetchall()
    assert len(bare) > 300
    assert [name for name, comment in bare if not comment] == []


def test_views_name_the_command_before_their_stage_has_run(con):
    textwake.load(con, planted.table(planted.documents(32)))
    assert answering_views(con, "has not run: run textwake analyze DB --only") == []


def test_views_fail_once_a_load_changes_the_documents(built_copy):
    with textwake.connect(built_copy) as con:
        textwake.load(con, planted.table(planted.documents(1, seed=9)), id_prefix="x", name="new")
        assert answering_views(con, "out of date: run textwake analyze DB --only") == []
        textwake.remove(con, "new")
        assert one(con, "select bool_and(is_current) from wake.stages")


def test_a_current_stage_is_not_run_again(built_copy, inputs):
    with textwake.connect(built_copy) as con:
        before = con.sql("from wake.stages order by stage").fetchall()
        textwake.load(con, inputs / "documents.parquet", citations=inputs / "citations.parquet")
        textwake.analyze(con)
        assert con.sql("from wake.stages order by stage").fetchall() == before


def test_options_hold_and_outdate_only_what_depends_on_them(built_copy):
    with textwake.connect(built_copy) as con:
        textwake.analyze(con, "clusters", clusters=3)
        textwake.analyze(con, "neighbors", seed=1)
        stale = "select list(stage order by stage) from wake.stages where not is_current"
        assert one(con, stale) == ["clusters", "influence", "outlook", "topics"]
        textwake.analyze(con)
        assert one(con, "select count(*) from wake.clusters") == 3
        assert one(con, "select seed from wake.stages where stage = 'neighbors'") == 1


def test_a_stage_that_fails_leaves_its_last_results(built_copy, monkeypatch):
    with textwake.connect(built_copy) as con:
        before = con.sql("from wake.lead_lag order by doc_id").fetchall()
        monkeypatch.setattr("textwake.stages.neighbors.store_space", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            textwake.analyze(con, "neighbors", seed=1)
        assert con.sql("from wake.lead_lag order by doc_id").fetchall() == before


def counts(con, prefix="wake"):
    return {v.name: len(con.execute(f"from {prefix}.{v.name}").fetchall()) for v in VIEWS}


def test_users_tables_of_the_same_names_are_never_confused_with_ours(built_copy, inputs):
    with textwake.connect(built_copy) as con:
        before = counts(con)
        for definition in sql.definitions():
            con.execute(f"create table {definition.name} as select 'mine' as owner")
        con.execute("create view my_leaders as select doc_id, score from wake.lead_lag")
        textwake.remove(con, "documents.parquet")
        textwake.load(con, inputs / "documents.parquet")
        textwake.analyze(con, stop_words="unused")
        more = {"stop_words": 1, "cluster_changes": before["clusters"]}
        assert counts(con) == {view: n + more.get(view, 0) for view, n in before.items()}
        assert one(con, "select count(*) from wake.author_lead_lag(k := 3)") == 41
        assert one(con, "select count(*) from my_leaders") == 486
        for definition in sql.definitions():
            assert con.sql(f"from {definition.name}").fetchall() == [("mine",)]


def test_views_work_after_attach_even_beside_another_collection(built_copy, con):
    with duckdb.connect(built_copy) as plain:
        wanted = counts(plain)
    con.execute(f"attach {sql.literal(str(built_copy))} as x (read_only)")
    assert counts(con, "x.wake") == wanted


def test_every_public_table_macro_that_reads_the_collection_checks_whose_it_is():
    macros = [d for d in PUBLIC if d.uses and sql.TABLE_MACRO.search(d.code)]
    assert len(macros) > 20
    for macro in macros:
        assert "collection_id := '$collection'" in macro.code, macro.name
        assert f"wake.require_collection(collection_id, '{macro.name}_rows')" in macro.code


def test_a_macro_never_answers_from_another_collection(built_copy, tmp_path):
    backup = shutil.copyfile(built_copy, tmp_path / "backup.duckdb")
    with textwake.connect(built_copy) as con:
        textwake.load(con, planted.table(planted.documents(8, seed=1)), id_prefix="new-")
        textwake.analyze(con, only="influence")
        con.execute(f"attach {sql.literal(str(backup))} as b (read_only)")
        for call in ("influence()", "lead_lag(k := 7)", "document_impact()", "find_documents('a')"):
            with pytest.raises(duckdb.InvalidInputException, match="another attached database"):
                con.execute(f"from b.wake.{call} where doc_id = 'zzz'")
        n_before = one(con, "select count(*) from b.wake.influence")
        assert one(con, "select count(*) from wake.influence()") > n_before
        con.execute("use b")
        assert one(con, "select count(*) from b.wake.influence()") == n_before


def test_a_script_that_reads_and_then_writes_runs_each_statement_once(built_copy, tmp_path, run):
    folder = tmp_path / "parts"
    export = f"copy (select 7) to {sql.literal(str(folder))} (per_thread_output, append)"
    assert run("sql", built_copy, f"{export}; create table notes as select 1")[0] == 0
    assert len(list(folder.iterdir())) == 1
    assert run("sql", built_copy, "from notes", "--format", "csv")[1].split() == ["1", "1"]


def test_register_finds_an_attached_collection(built_copy):
    with duckdb.connect() as con:
        con.execute(f'attach {sql.literal(str(built_copy))} as "my field" (read_only)')
        textwake.register(textwake.register(con))
        assert one(con, "select count(*) from wake.lead_lag(k := 5)") == 486
        assert one(con, f"select count(*) from search('{planted.WORDS[200]}')") == 20


def test_register_keeps_the_users_search_path_first():
    with duckdb.connect() as con:
        con.execute("create schema work; set search_path = 'work'")
        textwake.register(con).execute("create table notes (line text)")
        assert (
            one(con, "select schema_name from duckdb_tables() where table_name = 'notes'") == "work"
        )
        assert one(con, "select count(*) from documents") == 0


def test_a_users_open_transaction_survives(con):
    con.execute("begin; create table notes as select 1 as n")
    with pytest.raises(TextwakeError, match="commit or roll back"):
        textwake.load(con, planted.table(planted.documents(8)))
    con.commit()
    assert one(con, "from notes") == 1


def test_a_users_own_schema_wake_is_left_alone():
    with duckdb.connect() as con:
        con.execute("create schema wake; create view wake.documents as select 1 as n")
        with pytest.raises(TextwakeError, match="already has a schema wake"):
            textwake.register(con)
        assert one(con, "from wake.documents") == 1


def test_limits_are_lifted_after_the_call(con):
    settings = "select current_setting('threads'), current_setting('memory_limit')"
    before = con.sql(settings).fetchall()
    textwake.load(con, planted.table(planted.documents(8)), threads=1, memory="1GB")
    assert con.sql(settings).fetchall() == before


def test_a_second_connection_does_not_release_the_lock(built_copy):
    with textwake.connect(built_copy), textwake.connect(built_copy):
        command = [sys.executable, "-m", "textwake", "analyze", built_copy]
        other = subprocess.run(command, capture_output=True, text=True)
    assert (other.returncode, other.stderr.count("\n")) == (1, 1)
    assert "Another process is using" in other.stderr
