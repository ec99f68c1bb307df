"""Store the sources' rows as they were read, in place of any that they gave before."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import pyarrow as pa
from duckdb import DuckDBPyConnection, Error

from textwake import database
from textwake.errors import TextwakeError
from textwake.loader.collection import document_files, reloading
from textwake.loader.collection.known_sources import Known, KnownSources, is_file
from textwake.loader.collection.reloading import Arrival
from textwake.loader.collection.scratch import SCRIPTS
from textwake.loader.limits import StopsTheLoad
from textwake.loader.options import LoadOptions
from textwake.loader.record import DOCUMENT_FILES, Source
from textwake.messages import say, track

TABLES = {"records": "stored_records", "links": "stored_links", "yearly": "stored_counts"}
CONTENTS = {
    "records": "checksum, id, position, problem",
    "links": "citing_id, cited_id",
    "yearly": "doc_id, year, citations",
}
CHUNK_BYTES = 32_000_000  # worth a statement, yet small beside the memory
CHUNK_BATCHES = 500  # each batch of a small file takes more memory than its rows do
_FEW_ROWS = 100  # DuckDB is slow to scan batches that are smaller than this


def known_sources(con: DuckDBPyConnection) -> KnownSources:
    known = KnownSources(con)
    if move := known.follow_database(con):
        document_files.follow(con, known, move)
        _store_sources(con, known, [])
    return known


def without_rereading(sources: Iterable[Source], known: KnownSources) -> Iterator[Source]:
    """A file that is as it was at its last load gives no batches."""
    for source in sources:
        is_unchanged = _unchanged(known, source)
        yield replace(source, batches=iter(()), portable=None) if is_unchanged else source


def _unchanged(known: KnownSources, source: Source) -> Known | None:
    """The stored source that has this one's place, bytes and options."""
    earlier = known.by_key.get(source.key)
    if not (earlier and source.input_digest):
        return None
    before = earlier.input_digest, earlier.format, earlier.kind, earlier.parameters
    now = source.input_digest, source.format, source.kind, _parameters(source.options)
    return earlier if before == now else None


def store(con: DuckDBPyConnection, sources: Iterable[Source], known: KnownSources) -> list[Arrival]:
    """The statements do not grow with the number of sources, which may be thousands."""
    with _writing_early(con):
        arrivals = _store_rows(con, sources, max(known.by_number, default=0) + 1)
    documents = [arrival for arrival in arrivals if arrival.source.format == DOCUMENT_FILES]
    for arrival in documents:
        document_files.match(con, known, arrival)
    _take_digests(con, known, arrivals)

    wholes = [arrival for arrival in arrivals if not arrival.part_of]
    reloading.find_unchanged(known, wholes)
    for arrival in wholes:
        _enter(con, known, arrival)
    unwanted = [arrival.source_no for arrival in arrivals if not arrival.is_stored]
    unwanted += [a.replaces.source_no for a in arrivals if a.is_stored and a.replaces]
    for arrival in documents:
        if arrival.same_as and arrival.same_as.key == arrival.source.key:
            document_files.note_paths(con, arrival, arrival.same_as)
    discard(con, unwanted)
    for arrival in documents:
        if arrival.is_stored:
            _recount(con, known, document_files.take_over(con, arrival))
    _store_sources(con, known, [arrival for arrival in arrivals if arrival.is_stored])
    return arrivals


def discard(con: DuckDBPyConnection, numbers: list[int]) -> None:
    if not numbers:
        return
    for table in (*TABLES.values(), "stored_sources"):
        con.execute(f"delete from wake.{table} where source_no in (select unnest(?))", [numbers])


@contextmanager
def _writing_early(con: DuckDBPyConnection) -> Iterator[None]:
    """Compress each full row group while more is read, where DuckDB would hold five in memory."""
    usual = database.scalar(con, "select current_setting('write_buffer_row_group_count')")
    con.execute("set write_buffer_row_group_count = 1")
    try:
        yield
    finally:
        with suppress(Error):  # an aborted transaction takes no statement
            con.execute("set write_buffer_row_group_count = ?", [usual])


def _store_rows(con: DuckDBPyConnection, sources: Iterable[Source], first_no: int) -> list[Arrival]:
    chunks = _Chunks(con)
    arrivals = []
    unreadable: dict[int, TextwakeError] = {}
    for source_no, source in enumerate(track(sources, "Loading"), first_no):
        started = time.perf_counter()
        try:
            for batch in source.batches:
                chunks.add(source.kind, source_no, batch)
        except TextwakeError as error:
            if source.folder is None or isinstance(error, StopsTheLoad):
                raise
            unreadable[source_no] = error
        else:
            arrivals.append(Arrival(source, source_no, time.perf_counter() - started))
    if unreadable and not arrivals:
        raise next(iter(unreadable.values()))
    for refusal in unreadable.values():
        say(f"Passed over: {refusal}")
    chunks.flush()
    discard(con, list(unreadable))
    return arrivals


class _Chunks:
    """Gathers batches, of one source or of many, and inserts them together."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self.con = con
        self.held: dict[str, list[pa.RecordBatch]] = {}
        self.size = 0

    def add(self, kind: str, source_no: int, batch: pa.RecordBatch) -> None:
        numbers = pa.repeat(pa.scalar(source_no, pa.int32()), len(batch))
        self.held.setdefault(kind, []).append(batch.append_column("source_no", numbers))
        self.size += batch.nbytes
        if self.size >= CHUNK_BYTES or len(self.held[kind]) >= CHUNK_BATCHES:
            self.flush()

    def flush(self) -> None:
        for kind, batches in self.held.items():
            chunk = pa.Table.from_batches(batches)
            if len(chunk) < len(batches) * _FEW_ROWS:
                chunk = chunk.combine_chunks()
            if kind == "records":
                with database.registered(self.con, "textwake_chunk", chunk):
                    SCRIPTS.run(self.con, "store_records")
            else:
                database.insert(self.con, TABLES[kind], chunk)
        self.held, self.size = {}, 0


def _take_digests(con: DuckDBPyConnection, known: KnownSources, arrivals: list[Arrival]) -> None:
    first_no = min((arrival.source_no for arrival in arrivals), default=0)
    totals: dict[int, list[int]] = {}
    for kind in {arrival.source.kind for arrival in arrivals}:
        query = f"""select source_no, count(*), sum(hash({CONTENTS[kind]}))
                    from wake.{TABLES[kind]} where source_no >= ? group by source_no"""
        totals |= {no: rest for no, *rest in con.execute(query, [first_no]).fetchall()}
    for arrival in arrivals:
        source = arrival.source
        if earlier := _unchanged(known, source):
            arrival.n_records, arrival.digest = earlier.n_records, earlier.digest
            continue
        arrival.n_records, checksum = totals.get(arrival.source_no, (0, source.key))
        types = json.dumps(source.extra_types)
        arrival.digest = f"{source.format} {arrival.n_records} {checksum} {types}"


def _enter(con: DuckDBPyConnection, known: KnownSources, arrival: Arrival) -> None:
    source = arrival.source
    parameters = _parameters(source.options)
    if same := arrival.same_as:
        now = parameters, source.file_digest, source.input_digest
        if (same.parameters, same.file_digest, same.input_digest) != now:
            same.parameters, same.file_digest, same.input_digest = now
            same.is_altered = True
        return
    reloading.find_replaced(con, known, arrival)
    if arrival.replaces:
        known.drop(arrival.replaces)
    twin = known.by_digest.get(arrival.digest) if is_file(source.key) else None
    if twin and not arrival.replaces:  # a copy of another file in this load
        arrival.same_as = twin
        known.set_keys(twin, [*twin.keys, source.key])
        return
    known.add(
        Known(
            arrival.source_no,
            [source.key],
            _without_folders(source.name) if source.key.startswith("query:") else source.name,
            source.format,
            source.kind,
            source.is_plain,
            arrival.digest,
            arrival.n_records,
            parameters,
            source.file_digest,
            source.input_digest,
        )
    )


def _recount(con: DuckDBPyConnection, known: KnownSources, numbers: set[int]) -> None:
    """These sources have lost some of their records to another."""
    for source in map(known.by_number.__getitem__, numbers):
        query = "select count(*) from wake.stored_records where source_no = ?"
        source.n_records = database.scalar(con, query, source.source_no)
        source.digest = f"part of {source.digest}"
        source.is_altered = True
        if not source.n_records:
            known.drop(source)
            discard(con, [source.source_no])


def _store_sources(con: DuckDBPyConnection, known: KnownSources, stored: list[Arrival]) -> None:
    new = {arrival.source_no: arrival for arrival in stored}
    rows = []
    for source_no, source in known.by_number.items():
        arrival = new.get(source_no)
        if arrival or source.is_altered:
            source.is_altered = False
            rows.append(
                {
                    "source_no": source_no,
                    "is_new": arrival is not None,
                    "key": source.key,
                    "copies": source.keys[1:],
                    "name": source.name,
                    "format": source.format,
                    "kind": source.kind,
                    "is_plain": source.is_plain,
                    "digest": source.digest,
                    "n_records": source.n_records,
                    "parameters": json.dumps(source.parameters),
                    "file_digest": source.file_digest,
                    "input_digest": source.input_digest,
                    "extra_types": json.dumps(arrival.source.extra_types if arrival else {}),
                    "seconds": arrival.seconds if arrival else 0.0,
                }
            )
    if rows:
        with database.registered(con, "textwake_sources", pa.Table.from_pylist(rows)):
            SCRIPTS.run(con, "store_sources")


def _parameters(options: LoadOptions) -> dict[str, object]:
    # The tables of citations are sources of their own, and their paths are private.
    # Passages are cut from the whole collection.
    others = ("citations", "passages")
    given = {name: value for name, value in vars(options).items() if value and name not in others}
    if options.query:
        given["query"] = _without_folders(options.query)
    return given


def _without_folders(query: str) -> str:
    """Reports show the sources and are sent on, so a path in a query keeps only its file's name."""
    return re.sub(r"""(['"])(?:[/~\\]|\w:[/\\])[^'"]*?([^'"/\\]*\1)""", r"\1\2", query)
