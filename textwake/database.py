"""Open a database, keep its schema current, and write to it in whole transactions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from textwake import sql
from textwake.errors import TextwakeError

FORMAT_VERSION = 1

# The SQL that takes a database of each older format to the next.
MIGRATIONS: dict[int, str] = {}


def open_file(path: str | os.PathLike[str], read_only: bool = False) -> DuckDBPyConnection:
    file = Path(path).expanduser()
    in_memory = str(path) == ":memory:"
    if file.name.split(".")[0].lower() == "wake":
        raise TextwakeError(f"DuckDB would confuse {file.name} with the schema wake: rename it.")
    if file.exists():
        # DuckDB would open a CSV or Parquet file as a database in memory, and keep nothing.
        if not is_database(file):
            raise TextwakeError(f"{path} is not a DuckDB database: name the database first.")
    elif read_only:
        raise TextwakeError(f"There is no database {path}: make it with textwake build or load.")
    try:
        if not in_memory and not file.exists():
            _create(file)
        return duckdb.connect(":memory:" if in_memory else file.absolute(), read_only=read_only)
    except duckdb.IOException as error:
        if "lock" in str(error).lower() or "another process" in str(error):
            raise TextwakeError(
                f"Another process is using {path}: close it there, or wait until it finishes."
            ) from error
        raise


def is_database(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(12)[8:] == b"DUCK"


def _create(file: Path) -> None:
    """Make an empty database that DuckDB 1.4 can open, under its name only once it is whole."""
    if not file.parent.is_dir():
        raise TextwakeError(f"There is no folder {file.parent} to hold the database.")
    draft = file.absolute().with_name(f"{file.name}.{os.getpid()}.draft")
    try:
        duckdb.connect(draft, config={"storage_compatibility_version": "v1.4.0"}).close()
        if not file.exists():
            draft.rename(file)
    finally:
        draft.unlink(missing_ok=True)


def scalar(con: DuckDBPyConnection, query: str, *parameters: object) -> Any:
    """The first value of a query's first row, or None if it has no rows."""
    rows = con.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


@contextmanager
def transaction(con: DuckDBPyConnection) -> Iterator[None]:
    # A second `begin` would abort the user's own transaction, and lose their work.
    if scalar(con, "select txid_current()") == scalar(con, "select txid_current()"):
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


def insert(con: DuckDBPyConnection, table: str, rows: Any) -> None:
    """Append an Arrow table or stream, or a dict of arrays, to `wake.<table>` by column name."""
    import pyarrow as pa

    con.register("textwake_rows", pa.table(rows) if isinstance(rows, dict) else rows)
    try:
        con.execute(f"insert into wake.{table} by name select * from textwake_rows")
    finally:
        with suppress(duckdb.Error):  # an aborted transaction drops the view itself
            con.unregister("textwake_rows")


def setting(con: DuckDBPyConnection, name: str) -> str | None:
    return scalar(con, "select value from wake.stored_settings where name = ?", name)


def store_setting(con: DuckDBPyConnection, name: str, value: object) -> None:
    con.execute("insert or replace into wake.stored_settings values (?, ?)", [name, str(value)])


def fingerprint(con: DuckDBPyConnection, name: str) -> str | None:
    return setting(con, f"fingerprint of {name}")


def store_fingerprint(con: DuckDBPyConnection, name: str, digest: object) -> None:
    """Record the state of an input or stage. Stages that read another state are out of date."""
    store_setting(con, f"fingerprint of {name}", f"{name}:{digest}")


def format_version(con: DuckDBPyConnection) -> int | None:
    """None if textwake has not written to this database. A newer format is refused."""
    is_ours = scalar(
        con,
        """select count(*) from duckdb_tables() where database_name = current_database()
           and schema_name = 'wake' and table_name = 'stored_settings'""",
    )
    if not is_ours:
        return None
    version = int(setting(con, "format version") or 0)
    if version > FORMAT_VERSION:
        raise TextwakeError(
            f"This database has format {version}, and this textwake reads up to "
            f"{FORMAT_VERSION}: upgrade textwake."
        )
    return version


def prepare(con: DuckDBPyConnection) -> None:
    """Create or migrate the schema and bring its views up to date, in one transaction."""
    version = format_version(con)
    if version == FORMAT_VERSION and setting(con, "definitions") == sql.checksum():
        return
    if version is None:
        _refuse_foreign_schema(con)
    with transaction(con):
        for older in range(FORMAT_VERSION if version is None else version, FORMAT_VERSION):
            con.execute(MIGRATIONS[older])
        sql.install(con)
        store_setting(con, "format version", FORMAT_VERSION)
        store_setting(con, "definitions", sql.checksum())


def _refuse_foreign_schema(con: DuckDBPyConnection) -> None:
    taken = scalar(
        con,
        """select min(table_name) from information_schema.tables
           where table_catalog = current_database() and lower(table_schema) = 'wake'""",
    )
    if taken:
        raise TextwakeError(
            f"This database already has a schema wake, with your {taken} in it: rename that schema."
        )
