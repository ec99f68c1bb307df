"""Open and create database files, and no file that is something else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from textwake import atomic, cache, database, schema, sql
from textwake.errors import TextwakeError


def open_file(
    path: str | os.PathLike[str], read_only: bool = False, create: bool = True
) -> DuckDBPyConnection:
    file = Path(path).expanduser()
    in_memory = str(path) == ":memory:"
    if file.name.split(".")[0].lower() == "wake":
        raise TextwakeError(f"DuckDB would confuse {file.name} with the schema wake: rename it.")
    if not file.exists() and (read_only or not create):
        raise TextwakeError(f"There is no database {path}: make it with textwake build or load.")
    if in_memory:
        return _in_memory()
    try:
        if file.exists():
            _probe(file)
        else:
            _create(file)
        return duckdb.connect(file.absolute(), read_only=read_only)
    except duckdb.IOException as error:
        if file.is_dir() or "not a valid DuckDB" in str(error):
            message = f"{path} is not a DuckDB database: check the name, and the arguments' order."
        elif "set lock" in str(error) or "another process" in str(error):
            message = f"Another process is using {path}: close it there, or wait until it finishes."
        else:
            raise
        raise TextwakeError(message) from error


def _probe(file: Path) -> None:
    """Fail unless the file is a database.

    Left to guess, DuckDB opens a CSV file as a database in memory, and downloads an extension for
    SQLite. Reading the header ourselves would release any lock that this process has on the file.
    """
    with suppress(duckdb.ResourceInUseException):
        duckdb.connect(f"duckdb:{file.absolute()}", read_only=True).close()


def _create(file: Path) -> None:
    """Make an empty collection, under its name only once it is whole.

    Binding every view takes longer than analyzing a small collection, so a copy is kept.
    """
    if not file.parent.is_dir():
        raise TextwakeError(f"There is no folder {file.parent} to hold the database.")
    name = f"empty-{schema.FORMAT_VERSION}-{duckdb.__version__}-{sql.checksum()[:16]}.duckdb"
    with atomic.draft_for(file) as draft:
        draft.write_bytes(cache.made_once(name, _write_empty))
        if not file.exists():  # another process may have made it meanwhile
            atomic.publish(draft, file)


def _in_memory() -> DuckDBPyConnection:
    """Copying an empty collection binds none of its views."""
    con = duckdb.connect()
    with tempfile.TemporaryDirectory() as folder:
        _create(file := Path(folder, "empty.duckdb"))
        con.execute(f"attach {sql.literal(str(file))} as empty (read_only)")
        con.execute("copy from database empty to memory; detach empty")
    return con


def _write_empty(file: Path) -> None:
    with duckdb.connect(file, config={"storage_compatibility_version": "v1.4.0"}) as con:
        schema.prepare(con)


def open_to_read(path: str) -> DuckDBPyConnection:
    """Open read-only, after updating the views if another version of textwake wrote them."""
    with open_file(path, read_only=True) as con:
        is_stale = schema.format_version(con) is not None and not schema.is_prepared(con)
    if is_stale and os.access(Path(path).expanduser(), os.W_OK):
        with open_file(path) as con:
            schema.prepare(con)
    return open_file(path, read_only=True)


@contextmanager
def open_to_write(path: str, create: bool) -> Iterator[DuckDBPyConnection]:
    """A new file that nothing was committed to is removed again."""
    file = Path(path).expanduser()
    is_new = not file.exists()
    con = open_file(path, create=create)
    try:
        yield con
    except BaseException:
        con.close()
        if is_new:
            with suppress(TextwakeError, duckdb.Error):
                _remove_if_empty(file)
        raise
    con.close()


def _remove_if_empty(file: Path) -> None:
    with open_file(file, read_only=True) as con:
        is_empty = not database.scalar(con, "select count(*) from wake.stored_sources")
    if is_empty:
        file.unlink()
        file.with_name(f"{file.name}.wal").unlink(missing_ok=True)
