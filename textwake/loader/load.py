"""Change what a collection holds. Each function here runs inside its caller's transaction.

A load is one line of steps, and none calls back into an earlier one:

    find        `finding`      what the user named becomes files and tables
    open        `opening`      compressed files and archives give up what they hold
    recognise   `recognising`  each file or table gets a reader, chosen by what it holds
    read        `readers`      its rows become drafts of records, a batch at a time
    clean       `finishing`    drafts become records
    store       `intake`       records take the place of those that their source gave before
    derive      `collection`   records become documents or passages, authors and citations

`reading` joins the steps before storing, and `prefetch` runs them ahead of it.
"""

import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, resources
from textwake.errors import TextwakeError
from textwake.loader import allocating
from textwake.loader.collection import (
    citations,
    details,
    documents,
    exclusions,
    intake,
    merging,
    passages,
    people,
    reloading,
    scratch,
    spellings,
    summary,
    thesaurus,
)
from textwake.loader.collection.known_sources import Known
from textwake.loader.options import LoadOptions
from textwake.messages import counted, first_few, say

# The memory that deriving the collection takes and cannot spill, fitted to measured loads.
BASE_BYTES = 300_000_000
BYTES_PER_MENTION = 400  # of an author, keyword or institution
BYTES_PER_NAME = 1800  # for each distinct name of an author
BYTES_PER_RECORD, BYTES_PER_REFERENCE = 500, 200


@allocating.quickly()
def load(con: DuckDBPyConnection, source: Any, options: LoadOptions, period: str | None) -> None:
    """Add sources, or replace those loaded before, and derive the collection again."""
    from textwake.loader import prefetch, reading  # only a load pays for importing the readers

    known = intake.known_sources(con)
    sources = reading.read(con, source, options, partial(known.options_of, options))
    sources = intake.without_rereading(sources, known)
    with closing(prefetch.ahead(sources, reading.read_file)) as coming:
        arrivals = intake.store(con, thesaurus.take_from(con, coming), known)
    summary.describe_sources(con, arrivals, reloading.gone_from_folders(known, arrivals))
    changed = [arrival.source_no for arrival in arrivals if arrival.is_stored]
    if not database.scalar(con, "select sum(n_records) from wake.stored_sources"):
        raise TextwakeError("The input has no records: load a file or table that has some rows.")
    is_cut_anew = passages.set_length(con, options.passages)
    if not (changed or is_cut_anew):
        refresh(con, period)
        return
    started = time.perf_counter()
    if period:
        database.store_setting(con, "period", period)
    _make_room(con)
    _derive(con)
    _refuse_too_fine(con, period)
    con.execute(
        """update wake.stored_sources set seconds = seconds + $2 * (n_records + 1) / (
               select sum(n_records + 1) from wake.stored_sources where source_no in $1)
           where source_no in $1""",
        [changed, time.perf_counter() - started],
    )
    summary.describe_collection(con)


def remove(con: DuckDBPyConnection, names: Sequence[str]) -> None:
    """Take out the sources with these names or paths, or in these folders."""
    known = list(intake.known_sources(con).by_number.values())
    found = {source for name in names for source in _sources_named(known, str(name))}
    intake.discard(con, [source.source_no for source in found])
    for source in sorted(found, key=lambda source: source.source_no):
        say(f"{source.name}: removed, with its {counted(source.n_records, 'row')}")
    _derive(con)
    summary.describe_collection(con)


def exclude(con: DuckDBPyConnection, condition: str) -> None:
    """Leave out the documents that meet a condition, now and after later loads."""
    exclusions.add(con, condition)
    _place_again(con)
    if not database.scalar(con, "select count(*) from wake.periods"):
        raise TextwakeError(f"The condition {condition} leaves nothing to analyze: narrow it.")
    summary.describe_scoring(con)


def include(con: DuckDBPyConnection, conditions: Sequence[str]) -> None:
    """Undo these conditions, or all if none is given."""
    for condition in conditions or exclusions.conditions(con):
        exclusions.drop(con, condition)
    _place_again(con)
    summary.describe_scoring(con)


def refresh(con: DuckDBPyConnection, period: str | None = None) -> None:
    """Apply a new period, which then holds until another is given."""
    if period is None or period == _period(con):
        return
    database.store_setting(con, "period", period)
    if period != database.scalar(con, "select any_value(unit) from wake.periods"):
        _place_again(con)
        _refuse_too_fine(con, period)
        summary.describe_scoring(con)


def copy_until(con: DuckDBPyConnection, target: DuckDBPyConnection, year: int) -> None:
    """Fill an empty database with the collection as it stood at the end of a year."""
    queries = con.extract_statements(scratch.SCRIPTS.text("copy_until"))
    tables = ("sources", "records", "matches", "aliases", "links", "counts")
    for table, query in zip(tables, queries, strict=True):
        for batch in con.sql(query.query, params={"year": year}).to_arrow_reader(20_000):
            database.insert(target, f"stored_{table}", pa.table(batch))
    database.insert(target, "stored_exclusions", con.table("wake.exclusions").to_arrow_table())
    unit = database.scalar(con, "select any_value(unit) from wake.periods")
    database.store_setting(target, "period", unit or "auto")
    passages.set_length(target, passages.length(con))
    _derive(target, is_merged=True)


def _make_room(con: DuckDBPyConnection) -> None:
    pa.default_memory_pool().release_unused()  # what reading took
    [(n_records, n_mentions, n_references)] = scratch.SCRIPTS.run(con, "measure_records")
    names = """select count(distinct hash(person))
               from (select unnest(authors) as person from wake.stored_records)"""
    n_names = database.scalar(con, names) if resources.current().memory else 0
    resources.make_room(
        con,
        python_bytes=BASE_BYTES + BYTES_PER_MENTION * n_mentions + BYTES_PER_NAME * n_names,
        duckdb_bytes=BYTES_PER_RECORD * n_records + BYTES_PER_REFERENCE * n_references,
    )


def _period(con: DuckDBPyConnection) -> str:
    return database.setting(con, "period") or "auto"


@allocating.quickly(collecting=allocating.NEVER)  # nearly all that it makes lives until it ends
def _derive(con: DuckDBPyConnection, is_merged: bool = False) -> None:
    with scratch.workspace(con):
        if not is_merged:
            merging.match_records(con)
        times = documents.choose_fields(con)
        with people.storing_people(con):
            documents.store_documents(con, times, _period(con))
            with spellings.storing_spellings(con):
                citations.store_citations(con)
        passages.store_passages(con)
        details.define_details(con)


def _place_again(con: DuckDBPyConnection) -> None:
    """Periods and exclusions change no author, spelling or reference."""
    with scratch.workspace(con):
        passages.discard_copies(con)
        documents.store_documents(con, documents.choose_fields(con), _period(con))
        citations.count_by_year(con)
        passages.store_passages(con)


def _refuse_too_fine(con: DuckDBPyConnection, period: str | None) -> None:
    query = """select bool_or(excluded = 'time too coarse') and count(excluded) = count(*)
               from wake.stored_documents"""
    if period and database.scalar(con, query):
        raise TextwakeError(
            f"No document is dated finely enough to be placed in a {period}: use --period year, "
            "or name a column of full dates with --date-column."
        )


def _sources_named(known: list[Known], wanted: str) -> list[Known]:
    """`.` and `..` are paths only: as the start of a name they would match every source."""
    path = Path(wanted).expanduser().resolve()
    by_path = [
        source
        for source in known
        if any(key == wanted or PurePath(key).is_relative_to(path) for key in source.keys)
    ]
    parts = PurePath(wanted).parts
    by_name = [s for s in known if parts and PurePath(s.name).parts[: len(parts)] == parts]
    if not wanted.strip() or not (by_path or by_name):
        listed = first_few(sorted(source.name for source in known), most=5)
        raise TextwakeError(
            f"No source is called {wanted!r}; those loaded are: {listed or 'none'}."
        )
    if not by_path and len({source.name for source in by_name}) < len(by_name):
        paths = ", ".join(source.key for source in by_name)
        raise TextwakeError(
            f"Several sources are called {wanted}: give the path of one of {paths}."
        )
    return by_path or by_name
