"""Make one document of each work's records, and place it in time."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection import exclusions, periods, scratch
from textwake.loader.collection.scratch import SCRIPTS

KEYWORDS_DIGEST = """
    select sum(md5_number_lower(concat(doc_id, keywords::varchar, index_keywords::varchar)))
    from wake.stored_documents
"""


def choose_fields(con: DuckDBPyConnection) -> periods.Counts:
    """Make `textwake_works`, which later steps read, and count what can be scored at each time."""
    [(has_merged,)] = SCRIPTS.run(con, "take_fields")
    if has_merged:
        SCRIPTS.run(con, "join_bylines")
        SCRIPTS.run(con, "choose_fields")
    con.execute("drop view textwake_versions")
    exclusions.apply(con)
    return {periods.Time(*row[:3]): row[3] for row in SCRIPTS.run(con, "find_unscored")}


def store_documents(con: DuckDBPyConnection, times: periods.Counts, period: str) -> None:
    """Fill `stored_documents` and `stored_periods`."""
    unit = periods.choose_unit(times) if period == "auto" else period
    calendar = scratch.table(
        periods.calendar(times, unit),
        year=pa.int32(),
        month=pa.int32(),
        day=pa.int32(),
        period=pa.string(),
        excluded=pa.string(),
    )
    with database.registered(con, "textwake_calendar", calendar):
        [(digest,)] = SCRIPTS.run(con, "store_documents")
    con.execute("drop table textwake_unscored; drop table textwake_placed")
    database.store_fingerprint(con, "texts", digest)
    database.store_fingerprint(con, "descriptions", database.scalar(con, KEYWORDS_DIGEST))
    store_periods(con, unit)


def store_periods(con: DuckDBPyConnection, unit: str) -> None:
    scored = con.execute(
        """select year, month, day(date), count(*) from wake.stored_documents
           where excluded is null group by all"""
    ).fetchall()
    rows = scratch.table(
        periods.timeline({periods.Time(*row[:3]): row[3] for row in scored}, unit),
        period=pa.string(),
        period_no=pa.int32(),
        unit=pa.string(),
        start_date=pa.date32(),
        end_date=pa.date32(),
        n_documents=pa.int64(),
        is_complete=pa.bool_(),
    )
    con.execute("delete from wake.stored_periods")
    database.insert(con, "stored_periods", rows)
