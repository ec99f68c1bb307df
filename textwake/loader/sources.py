"""From what the user named (files, folders, archives, tables, a query) to sources of records."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from textwake import resources
from textwake.errors import TextwakeError
from textwake.loader import folders, prefetch
from textwake.loader.containers import frames
from textwake.loader.containers.file import File, is_hidden, plain_errors, storable
from textwake.loader.options import LoadOptions
from textwake.loader.readers import formats
from textwake.loader.record import Source

# What textwake writes, which may well lie in the folder that it reads.
_OUTPUTS = (".duckdb", ".wal", ".html")


def read(con: duckdb.DuckDBPyConnection, source: Any, options: LoadOptions) -> Iterator[Source]:
    """Every source in the input, then the query's, then those of `options.citations`."""
    inputs = _listed(source)
    if not (inputs or options.query or options.citations):
        raise TextwakeError("There is nothing to load; name a file, a folder or a --query.")
    try:
        "".encode(options.encoding or "utf-8")
    except LookupError as error:
        raise TextwakeError(
            f"--encoding takes a name such as utf-8 or cp1251, not {options.encoding!r}."
        ) from error
    files(source, options)  # a mistyped name should fail before the work, not after it
    found = _distinct(_sources(con, inputs, options))
    yield from found if resources.current().threads == 1 else prefetch.ahead(found)


def files(source: Any, options: LoadOptions) -> list[Path]:
    """The files that a load would read."""
    named = [item for item in (*_listed(source), *options.citations) if _is_path(item)]
    paths = [path for item in named for path in _matches(item)]
    return [file for path in paths for file in (_in_folder(path) if path.is_dir() else [path])]


def _listed(source: Any) -> list[Any]:
    if source is None:
        return []
    if isinstance(source, list) and source and isinstance(source[0], dict):
        return [source]  # the rows of one table
    return list(source) if isinstance(source, list | tuple | set) else [source]


def _is_path(item: Any) -> bool:
    return isinstance(item, str | os.PathLike)


def _matches(item: Any) -> list[Path]:
    path = Path(item).expanduser()
    if os.fspath(item) and os.path.exists(path):  # noqa: PTH110 (it is false for a name too long)
        paths = [path]
    else:
        matches = glob.glob(str(path), recursive=True) if os.fspath(item) else []  # noqa: PTH207
        paths = [Path(match) for match in sorted(matches)]
    if not paths:
        raise TextwakeError(f"There is no file {storable(item)}; check its name and folder.")
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise TextwakeError(f"{path} is not an ordinary file; save its contents to one first.")
    return paths


def _in_folder(folder: Path) -> list[Path]:
    return [
        path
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
    with plain_errors("The table"):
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
        with plain_errors("The table"):
            digest = frames.fingerprint(data)
        key, name = f"table:{digest}", f"table {digest[:8]}"
    with plain_errors(name):
        return formats.from_table(frames.in_memory(data, format), key, name, options, is_citations)


def _from_paths(
    con: duckdb.DuckDBPyConnection, items: Iterable[Any], options: LoadOptions, is_citations: bool
) -> Iterator[Source]:
    # Merely opening and closing the database's own file would release this process's lock on it.
    attached = con.sql("select path from duckdb_databases() where path is not null").fetchall()
    databases = {Path(path).resolve() for (path,) in attached}
    named = folders.Gathering(options, is_citations)
    for path in (path for item in items for path in _matches(item)):
        if path.is_dir():
            yield from _from_folder(path.resolve(), databases, options, is_citations)
        elif path.resolve() in databases:
            raise TextwakeError(
                f"{path.name} is the database itself; load its tables with --query."
            )
        else:
            file = File.on_disk(path, storable(path.name), options.encoding)
            yield from named.read(file, was_named=True)
    yield from named.named_documents()


def _from_folder(
    folder: Path, databases: set[Path], options: LoadOptions, is_citations: bool
) -> Iterator[Source]:
    members = (
        File.on_disk(path, storable(path.relative_to(folder.parent).as_posix()), options.encoding)
        for path in _in_folder(folder)
        if path.resolve() not in databases
    )
    yield from folders.folder(
        members, storable(folder), storable(folder.name), options, is_citations
    )


def _distinct(sources: Iterable[Source]) -> Iterator[Source]:
    seen: set[str] = set()
    for source in sources:
        if source.key not in seen:
            seen.add(source.key)
            yield replace(source, batches=_guarded(source))


def _guarded(source: Source) -> Iterator[pa.RecordBatch]:
    with plain_errors(source.name):
        yield from source.batches
