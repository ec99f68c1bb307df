"""Store a source's rows as they were read, in place of any that it gave before."""

import dataclasses
import json
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection import scripts
from textwake.loader.options import LoadOptions
from textwake.loader.record import Source
from textwake.messages import track

TABLES = {"records": "stored_records", "links": "stored_links", "yearly": "stored_counts"}
CONTENTS = {
    "records": "checksum, position, problem",
    "links": "citing_id, cited_id",
    "yearly": "doc_id, year, citations",
}
CHUNK_BYTES = 32_000_000


@dataclasses.dataclass
class Intake:
    source_no: int
    is_changed: bool
    n_replaced: int = 0  # the rows that the same source gave before


def store(con: DuckDBPyConnection, source: Source, options: LoadOptions) -> Intake:
    started = time.perf_counter()
    source_no = database.scalar(
        con, "select coalesce(max(source_no), 0) + 1 from wake.stored_sources"
    )
    for chunk in track(_chunks(source.batches), f"Loading {source.name}"):
        with scripts.lend(con, "textwake_chunk", chunk):
            _insert(con, source, source_no)
    [(n_rows, checksum)] = con.execute(
        f"""select count(*), sum(hash({CONTENTS[source.kind]}))
            from wake.{TABLES[source.kind]} where source_no = ?""",
        [source_no],
    ).fetchall()
    extra_types = json.dumps(source.extra_types)
    digest = f"{source.format} {n_rows} {checksum} {extra_types}"

    earlier = _earlier_load(con, source, digest)
    if earlier and earlier[1] == digest:
        discard(con, source_no)
        con.execute(
            "update wake.stored_sources set key = $1 where source_no = $2 and key <> $1",
            [source.key, earlier[0]],
        )
        return Intake(earlier[0], is_changed=False)
    if earlier:
        discard(con, earlier[0])
    scripts.run(
        con,
        "store_source",
        source_no=source_no,
        key=source.key,
        name=_without_folders(source.name) if source.key.startswith("query:") else source.name,
        format=source.format,
        kind=source.kind,
        is_plain=source.is_plain,
        extra_types=extra_types,
        digest=digest,
        n_records=n_rows,
        parameters=_parameters(options),
        seconds=time.perf_counter() - started,
    )
    return Intake(source_no, is_changed=True, n_replaced=earlier[2] if earlier else 0)


def discard(con: DuckDBPyConnection, source_no: int) -> None:
    for table in (*TABLES.values(), "stored_sources"):
        con.execute(f"delete from wake.{table} where source_no = ?", [source_no])


def _chunks(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Batches gathered into tables that are worth a statement, yet small beside the memory."""
    held: list[pa.RecordBatch] = []
    size = 0
    for batch in batches:
        held.append(batch)
        size += batch.nbytes
        if size >= CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if held:
        yield pa.Table.from_batches(held)


def _insert(con: DuckDBPyConnection, source: Source, source_no: int) -> None:
    if source.kind == "records":
        scripts.run(con, "store_records", source_no=source_no)
    else:
        con.execute(
            f"insert into wake.{TABLES[source.kind]} by name "
            "select ? as source_no, * from textwake_chunk",
            [source_no],
        )


def _earlier_load(
    con: DuckDBPyConnection, source: Source, digest: str
) -> tuple[int, str, int] | None:
    """The source with this key; failing that, one with these rows whose file has been moved."""
    found = con.execute(
        """select key, source_no, digest, n_records from wake.stored_sources
           where key = $1 or digest = $2 and name = $3 order by key <> $1, key""",
        [source.key, digest, source.name],
    ).fetchall()
    for key, source_no, old_digest, n_records in found:
        if key == source.key or (Path(key).is_absolute() and not Path(key).exists()):
            return source_no, old_digest, n_records
    return None


def _parameters(options: LoadOptions) -> str:
    # The tables of citations are sources of their own, and their paths are private.
    given = {name: value for name, value in vars(options).items() if value and name != "citations"}
    if options.query:
        given["query"] = _without_folders(options.query)
    return json.dumps(given)


def _without_folders(query: str) -> str:
    """Reports show the sources and are sent on, so a path in a query keeps only its file's name."""
    return re.sub(r"""(['"])(?:[/~\\]|\w:[/\\])[^'"]*?([^'"/\\]*\1)""", r"\1\2", query)
