"""From what the user named (files, folders, archives, tables, a query) to sources of records."""

import glob
import gzip
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa

from textwake import messages
from textwake.errors import TextwakeError
from textwake.loader.options import LoadOptions
from textwake.loader.readers import formats, frames
from textwake.loader.readers.file import File, is_hidden, storable
from textwake.loader.readers.table import NotACollection
from textwake.loader.record import Source

# What textwake writes, which may well lie in the folder that it reads.
_OUTPUTS = (".duckdb", ".wal", ".html")


class _Found(NamedTuple):
    path: Path
    name: str
    folder: Path | None  # the folder that was named, if this file was not


def read(con: duckdb.DuckDBPyConnection, source: Any, options: LoadOptions) -> Iterator[Source]:
    """Every source in the input, then the query's, then those of `options.citations`."""
    inputs = _listed(source)
    if not (inputs or options.query or options.citations):
        raise TextwakeError("There is nothing to load; name a file, a folder or a --query.")
    files(source, options)  # a mistyped name should fail before the work, not after it
    seen: set[str] = set()
    for found in _sources(con, inputs, options):
        if found.key not in seen:
            seen.add(found.key)
            yield replace(found, batches=_guarded(found))


def files(source: Any, options: LoadOptions) -> list[Path]:
    """The files that a load would read."""
    named = [item for item in (*_listed(source), *options.citations) if _is_path(item)]
    return [found.path for item in named for found in _find(item)]


def _listed(source: Any) -> list[Any]:
    if source is None:
        return []
    return list(source) if isinstance(source, list | tuple | set) else [source]


def _is_path(item: Any) -> bool:
    return isinstance(item, str | os.PathLike)


def _find(item: Any) -> list[_Found]:
    path = Path(item).expanduser()
    if os.fspath(item) and os.path.exists(path):  # noqa: PTH110 (it is false for a name too long)
        paths = [path]
    else:
        matches = glob.glob(str(path), recursive=True) if os.fspath(item) else []  # noqa: PTH207
        paths = [Path(match) for match in sorted(matches)]
    if not paths:
        raise TextwakeError(f"There is no file {storable(item)}; check its name and folder.")
    found = []
    for path in paths:
        if path.is_dir():
            found += _in_folder(path.resolve())
        elif path.is_file():
            found.append(_Found(path, storable(path.name), None))
        else:
            raise TextwakeError(f"{path} is not an ordinary file; save its contents to one first.")
    return found


def _in_folder(folder: Path) -> list[_Found]:
    return [
        _Found(path, storable(path.relative_to(folder.parent).as_posix()), folder)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not is_hidden(path.relative_to(folder).parts)
        and path.suffix not in _OUTPUTS
    ]


def _sources(
    con: duckdb.DuckDBPyConnection, inputs: list[Any], options: LoadOptions
) -> Iterator[Source]:
    tables = [item for item in inputs if not _is_path(item)]
    if options.name and len(tables) + bool(options.query) > 1:
        raise TextwakeError("--name names one table or query; load the others separately.")
    yield from _from_paths(con, filter(_is_path, inputs), options, is_citations=False)
    for table in tables:
        yield _from_memory(con, table, options.name, options, is_citations=False)
    if options.query:
        data = frames.run_query(con, options.query)
        yield _from_arrow(data, "query", options.name, options.query, options, is_citations=False)
    yield from _from_paths(con, filter(_is_path, options.citations), options, is_citations=True)
    cited = [item for item in options.citations if not _is_path(item)]
    for number, table in enumerate(cited, 1):
        name = options.name and f"{options.name} citations {number}"
        yield _from_memory(con, table, name, options, is_citations=True)


def _from_memory(
    con: duckdb.DuckDBPyConnection,
    table: Any,
    name: str | None,
    options: LoadOptions,
    is_citations: bool,
) -> Source:
    with _plain_errors("The table"):
        data = frames.as_arrow(table)
    query = frames.stored_query(con, table)
    return _from_arrow(data, "table", name, query, options, is_citations)


def _from_arrow(
    data: pa.Table,
    format: str,
    name: str | None,
    query: str | None,
    options: LoadOptions,
    is_citations: bool,
) -> Source:
    """With no name, a query is known by its text and a table by its contents.

    So running a query again replaces its rows, but one DataFrame never replaces another.
    """
    if not data.num_columns:
        raise TextwakeError("The table has no columns; load one that has documents in it.")
    if name:
        key = f"table:{name}"
    elif query:
        name = " ".join(query.split()).rstrip("; ")
        key = f"query:{name}"
    else:
        digest = frames.fingerprint(data)
        key, name = f"table:{digest}", f"table {digest[:8]}"
    with _plain_errors(name):
        return formats.from_table(frames.in_memory(data, format), key, name, options, is_citations)


def _from_paths(
    con: duckdb.DuckDBPyConnection, items: Iterable[Any], options: LoadOptions, is_citations: bool
) -> Iterator[Source]:
    # Merely opening and closing the database's own file would release this process's lock on it.
    attached = con.sql("select path from duckdb_databases() where path is not null").fetchall()
    databases = {Path(path).resolve() for (path,) in attached}
    for item in items:
        any_read = False
        for path, name, folder in _find(item):
            if path.resolve() in databases:
                continue
            with _plain_errors(name):
                file = File.on_disk(path, name, options.encoding)
            for source in _from_file(file, options, is_citations, was_named=folder is None):
                any_read = True
                yield source
        if not any_read:
            raise TextwakeError(
                f"{storable(item)} holds no collection; check that it is the right one."
            )


def _from_file(
    file: File, options: LoadOptions, is_citations: bool, was_named: bool
) -> Iterator[Source]:
    try:
        with _plain_errors(file.name):
            if file.magic.startswith(b"\x1f\x8b"):
                yield from _from_file(file.gunzipped(), options, is_citations, was_named)
            else:
                yield from formats.from_file(file, options, is_citations)
    except NotACollection as error:
        if was_named:
            raise
        messages.say(f"Passed over: {error}")


def _guarded(source: Source) -> Iterator[pa.RecordBatch]:
    with _plain_errors(source.name):
        yield from source.batches


@contextmanager
def _plain_errors(name: str) -> Iterator[None]:
    """What the libraries raise for a file that is unreadable, cut short or corrupt."""
    try:
        yield
    except UnicodeError as error:
        raise TextwakeError(
            f"{name} has bytes that are not text in its encoding; "
            "save it as UTF-8, or name its encoding with --encoding."
        ) from error
    except (
        EOFError,
        gzip.BadGzipFile,
        zlib.error,
        zipfile.BadZipFile,
        pa.ArrowException,
        OSError,
    ) as error:
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0][:120]
        raise TextwakeError(
            f"{name} cannot be read ({reason.rstrip('.')}); check it or get it again."
        ) from error
