"""Connections that are ready to query: the schema, the search path and the Python functions."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection

from textwake import database, files, schema, sql
from textwake.errors import TextwakeError
from textwake.udfs import registry

READING = {"SELECT", "EXPLAIN", "SET", "VARIABLE_SET", "ATTACH", "DETACH"}


def connect(
    path: str | os.PathLike[str] = ":memory:", read_only: bool = False
) -> DuckDBPyConnection:
    """Open or create a database. Many processes can read one file, but only one can write."""
    con = files.open_file(path, read_only)
    try:
        return register(con)
    except BaseException:
        con.close()
        raise


def register(con: DuckDBPyConnection) -> DuckDBPyConnection:
    """Make a connection ready to query, as `connect` does.

    The collection is that of the current database or, if it has none, of the one attached to it.
    """
    catalog = database.holder(con)
    if catalog == database.scalar(con, "select current_database()"):
        _prepare(con)
    _extend_search_path(con, catalog)
    registry.install(con)
    return con


@contextmanager
def query_file(path: str, query: str) -> Iterator[DuckDBPyConnection | None]:
    """Run SQL, and give its result if it has one. The file is locked only if the SQL may write."""
    if not (statements := duckdb.extract_statements(query)):
        raise TextwakeError("The query is empty.")
    with ExitStack() as stack:
        con = stack.enter_context(_open_for(path, statements))
        try:
            _execute(con, query)
        except duckdb.Error as error:
            if "read-only mode" not in str(error):
                raise
            con.close()
            con = stack.enter_context(files.open_file(path))
            if len(statements) > 1:
                raise  # its earlier statements have run, and must not run twice
            _execute(con, query)
        columns = [column[0] for column in con.description or ()]
        is_query = statements[-1].type == duckdb.StatementType.SELECT
        if is_query or columns not in ([], ["Count"], ["Success"]):
            yield con
        else:
            con.fetchall()
            yield None


def _open_for(path: str, statements: list[duckdb.Statement]) -> DuckDBPyConnection:
    """A single statement can be tried read-only first. A script gets one try."""
    if len(statements) > 1 and any(s.type.name not in READING for s in statements):
        # Its tables may be temporary ones, so it is still tried on a file that others are reading.
        with suppress(TextwakeError, duckdb.IOException):
            return files.open_file(path, create=False)
    return files.open_to_read(path)


def _execute(con: DuckDBPyConnection, query: str) -> None:
    # A file may hold only the user's own tables so far.
    if schema.format_version(con) is not None:
        register(con)
        if not database.is_read_only(con):
            sql.identify(con)
    con.execute(query)


def _prepare(con: DuckDBPyConnection) -> None:
    if not database.is_read_only(con):
        schema.prepare(con)
    elif (version := schema.format_version(con)) is None:
        raise TextwakeError("This database holds no collection: run textwake load DB INPUT.")
    elif version < schema.FORMAT_VERSION:
        raise TextwakeError("This database has an older format: open it for writing once.")


def _extend_search_path(con: DuckDBPyConnection, catalog: str) -> None:
    """Put `wake` last, so that the user's own names win and their new tables stay theirs."""
    [(path, current)] = con.execute(
        "select current_setting('search_path'), current_database()"
    ).fetchall()
    entries = re.findall(r'(?:"[^"]*"|[^,"])+', path)
    own = [entry for entry in entries if not re.search(r'(^|\.)"?wake"?$', entry)]
    ours = f"{sql.identifier(catalog)}.wake"
    con.execute(
        "set search_path = ?", [",".join([*(own or [f"{sql.identifier(current)}.main"]), ours])]
    )
