"""Write a separate database with the collection as it stood at the end of a year."""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, files, schema, sql
from textwake.errors import TextwakeError
from textwake.loader import load
from textwake.messages import counted, say

SETTING = "backtest until"
# Not `topic_corrections`, since the backtest finds topics of its own.
CORRECTIONS = ("author_corrections", "thesaurus")

# Dated citations can be split at the year. A bare total cannot, so it is the last resort.
LATER_CITATIONS = """
    select
        yearly.doc_id,
        sum(yearly.citations)::bigint as citations,
        case yearly.basis when 'source' then 'later yearly' else 'later collection' end as basis
    from wake.citations_by_year as yearly
    join wake.documents as documents on documents.doc_id = yearly.doc_id
    where documents.year <= $year and yearly.year > $year
    group by yearly.doc_id, yearly.basis
    qualify max(sum(yearly.citations)) over () > 0
"""
PRESENT_COUNTS = """
    select doc_id, citation_count as citations, 'present count' as basis
    from wake.documents
    where year <= $year and citation_count is not null
"""


def write(con: DuckDBPyConnection, year: int, path: Path) -> None:
    """Create the backtest at `path`, or replace what textwake stored in an earlier one there."""
    first = database.scalar(con, "select min(year) from wake.documents where excluded is null")
    if first is None or year < first:
        start = "" if first is None else f": give {first} or a later year"
        raise TextwakeError(f"The collection has no text from {year} or before{start}.")
    own_file, exists = database.file_of(con), path.exists()
    if exists and own_file and path.samefile(own_file):
        raise TextwakeError(f"{path} is the database itself: give the backtest another path.")
    with files.open_to_write(str(path), create=True) as target:
        if exists and not (schema.format_version(target) and database.setting(target, SETTING)):
            raise TextwakeError(f"{path} exists and is not a backtest: move or rename it first.")
        with schema.writing(target):
            _empty(target)
            _copy_corrections(con, target)
            load.copy_until(con, target, year)
            _copy_later_citations(con, target, year)
            database.store_setting(target, SETTING, year)
        n_documents = database.scalar(target, "select count(*) from wake.documents")
    say(f"{path.name}: the {counted(n_documents, 'document')} up to {year}")


def _empty(target: DuckDBPyConnection) -> None:
    for definition in sql.definitions():
        is_stored = definition.name.startswith("stored_") and "table" in definition.kinds
        if is_stored and definition.name != "stored_settings":
            target.execute(f"delete from wake.{definition.name}")
    target.execute(
        "delete from wake.stored_settings where name not in ('format version', 'definitions')"
    )


def _copy_corrections(con: DuckDBPyConnection, target: DuckDBPyConnection) -> None:
    """Corrections that the user made in the backtest itself stay."""
    for table in CORRECTIONS:
        query = f"from wake.{table}"
        present = set(target.execute(query).fetchall())
        rows = con.sql(query).to_arrow_table().to_pylist()
        if missing := [row for row in rows if tuple(row.values()) not in present]:
            database.insert(target, table, pa.Table.from_pylist(missing))


def _copy_later_citations(con: DuckDBPyConnection, target: DuckDBPyConnection, year: int) -> None:
    for query in (LATER_CITATIONS, PRESENT_COUNTS):
        if len(later := con.sql(query, params={"year": year}).to_arrow_table()):
            database.insert(target, "stored_later_citations", later)
            return
