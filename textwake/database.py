"""Read and write a database: single values, rows, settings, and whole transactions."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from textwake.errors import TextwakeError

ROW_GROUP = 122_880  # the rows that one of DuckDB's threads writes at a time


def scalar(con: DuckDBPyConnection, query: str, *parameters: object) -> Any:
    """The first value of a query's first row, or None if it has no rows."""
    rows = con.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def in_transaction(con: DuckDBPyConnection) -> bool:
    return scalar(con, "select txid_current()") == scalar(con, "select txid_current()")


@contextmanager
def transaction(con: DuckDBPyConnection) -> Iterator[None]:
    # A second `begin` would abort the user's own transaction, and lose their work.
    if in_transaction(con):
        raise TextwakeError("This connection is inside a transaction: commit or roll back first.")
    con.begin()
    try:
        yield
        con.commit()
    except BaseException:
        # A failed commit has already rolled back.
        with suppress(duckdb.Error):
            con.rollback()
        raise


@contextmanager
def registered(con: DuckDBPyConnection, name: str, rows: Any) -> Iterator[None]:
    """Let SQL read an Arrow table or stream, or a dict of arrays, by name."""
    import pyarrow as pa

    con.register(name, pa.table(rows) if isinstance(rows, dict) else rows)
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # an aborted transaction drops the view itself
            con.unregister(name)


def insert(con: DuckDBPyConnection, table: str, rows: Any) -> None:
    """Append such rows to `wake.<table>`, by column name."""
    import pyarrow as pa

    if isinstance(rows, dict | pa.Table):
        # DuckDB would keep a table until the commit. A stream is used up.
        whole = pa.table(rows)
        batches = (batch for batch in whole.to_batches(ROW_GROUP))
        rows = pa.RecordBatchReader.from_batches(whole.schema, batches)
    with registered(con, "textwake_rows", rows):
        con.execute(f"insert into wake.{table} by name select * from textwake_rows")


def setting(con: DuckDBPyConnection, name: str) -> str | None:
    return scalar(con, "select value from wake.stored_settings where name = ?", name)


def store_setting(con: DuckDBPyConnection, name: str, value: object) -> None:
    con.execute("insert or replace into wake.stored_settings values (?, ?)", [name, str(value)])


def fingerprint(con: DuckDBPyConnection, name: str) -> str | None:
    """As `store_fingerprint` left it."""
    return setting(con, f"fingerprint of {name}")


def fingerprints(con: DuckDBPyConnection) -> dict[str, str]:
    """The state of every input and stage, stored or not."""
    return dict(con.execute("from wake.step_fingerprints").fetchall())


def has_fingerprint(con: DuckDBPyConnection, name: str, digest: object) -> bool:
    return fingerprint(con, name) == f"{name}:{digest}"


def store_fingerprint(con: DuckDBPyConnection, name: str, digest: object) -> None:
    """Record the state of an input or stage. Stages that read another state are out of date."""
    store_setting(con, f"fingerprint of {name}", f"{name}:{digest}")


def holders(con: DuckDBPyConnection) -> list[str]:
    """The databases on this connection that hold a collection."""
    query = """select list(database_name) from duckdb_tables()
               where schema_name = 'wake' and table_name = 'stored_settings'"""
    return scalar(con, query) or []


def holder(con: DuckDBPyConnection) -> str:
    """The current database or, if it has no collection, the one attached database that has."""
    current, found = scalar(con, "select current_database()"), holders(con)
    if not found or current in found:
        return current
    if len(found) > 1:
        raise TextwakeError("Several attached databases hold a collection: choose one with use.")
    return found[0]


def file_of(con: DuckDBPyConnection) -> Path | None:
    query = "select path from duckdb_databases() where database_name = current_database()"
    return Path(path) if (path := scalar(con, query)) else None


def is_read_only(con: DuckDBPyConnection) -> bool:
    query = "select readonly from duckdb_databases() where database_name = current_database()"
    return scalar(con, query)
