import re
import shutil
import threading

import pytest

import textwake
from textwake import database, resources
from textwake.options import MachineOptions
from textwake.reports import page
from textwake.reports.copies import Copies
from textwake.reports.options import ReportOptions


def render(con, threads=2, **options):
    with resources.limited(con, MachineOptions(threads=threads)):
        html = page.render(con, ReportOptions(**options), "field")
    # The last digits of a sum depend on the order of its rows.
    return re.sub(r"-?\d+\.\d+(e-\d+)?", lambda number: f"{float(number[0]):z.6f}", html)


def state(con):
    names = "select list(database_name order by database_name) from duckdb_databases()"
    path = "select current_setting('search_path')"
    return database.scalar(con, names), database.scalar(con, path), threading.active_count()


def test_copies_and_threads_change_nothing_and_leave_nothing(built_copy):
    with textwake.connect(built_copy) as con:
        before = state(con)
        con.begin()
        con.execute("update wake.stored_authors set name = 'Quillon ' || name")
        without_copies = render(con)
        assert "Quillon" in without_copies
        con.commit()
        assert render(con, threads=4).splitlines() == without_copies.splitlines()
        assert state(con) == before


def test_a_view_is_computed_once_even_through_a_macro(built_copy):
    with textwake.connect(built_copy) as con:
        copies = Copies(con)
        query = "select count(*) from wake.network_nodes('authors') where label = 'Quillon'"
        assert copies.run(query)[1] == [(0,)]
        con.execute("update wake.stored_authors set name = 'Quillon'")
        assert copies.run(query)[1] == [(0,)]
        copies.close()
        assert database.scalar(con, query) > 0


def test_no_copy_has_texts_or_many_rows_for_each_document(built, monkeypatch):
    sizes, close = {}, Copies.close

    def measure_and_close(copies):
        found = built.execute(
            """select table_name, any_value(estimated_size), bool_or(column_name = 'text')
               from duckdb_tables() join duckdb_columns() using (database_name, table_name)
               where starts_with(database_name, 'textwake_') group by all"""
        )
        sizes.update({name: (n_rows, has_text) for name, n_rows, has_text in found.fetchall()})
        close(copies)

    monkeypatch.setattr(Copies, "close", measure_and_close)
    render(built)
    most_rows = 8 * database.scalar(built, "select count(*) from wake.documents")
    assert {"clusters", "influence", "authorships"} <= sizes.keys()
    assert [name for name, (n, has_text) in sizes.items() if has_text or n > most_rows] == []


def test_many_documents_get_a_cap_on_memory_until_the_copies_close(built_copy, monkeypatch):
    monkeypatch.setattr("textwake.reports.copies.MANY_DOCUMENTS", 10)
    limit = "select current_setting('memory_limit')"
    with textwake.connect(built_copy) as con:
        con.execute("set memory_limit = '3GiB'")
        copies = Copies(con)
        assert copies.run(limit)[1] == [("1.0 GiB",)]
        copies.close()
        assert database.scalar(con, limit) == "3.0 GiB"


def test_a_failure_in_one_section_ends_the_report_and_leaves_nothing(built, tmp_path):
    (tmp_path / "sections").mkdir()
    (tmp_path / "sections" / "map.html").write_text("{{ no_such_name }}")
    before = state(built)
    with pytest.raises(textwake.TextwakeError, match="no_such_name"):
        render(built, templates=str(tmp_path))
    assert state(built) == before


def test_a_condition_may_read_a_temporary_table_beside_the_database_in_use(
    con, built_file, tmp_path
):
    other = shutil.copyfile(built_file, tmp_path / "other.duckdb")
    con.execute(f"attach '{other}' as \"the other\" (read_only)")
    con.execute('use "the other"')
    con.execute("create temp table chosen as select doc_id from wake.documents limit 200")
    assert 'id="review"' in render(con, where="doc_id in (from chosen) -- the first")
