"""Share the memory that was allowed between the stages' arrays and DuckDB."""

import math

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, resources
from textwake.errors import TextwakeError

# The most that the libraries and the arrays of any stage take, fitted to measured builds.
BASE_BYTES, BYTES_PER_DOCUMENT, BYTES_PER_TEXT_BYTE = 350_000_000, 3000, 4
LEAST_FOR_DUCKDB = 100_000_000
CACHE_GIB = 2


def make_room(con: DuckDBPyConnection) -> None:
    """Leave DuckDB what the arrays do not need. They cannot spill, so refuse what cannot fit.

    `resources.limited` restores DuckDB's setting when the call ends.
    """
    allowed = resources.current().memory
    if allowed is None:
        _shrink_cache(con)
        return
    arrays = BASE_BYTES + database.scalar(
        con,
        """select (? * count(*) + ? * coalesce(sum(strlen(concat(title, text))), 0))::bigint
           from wake.documents where excluded is null""",
        BYTES_PER_DOCUMENT,
        BYTES_PER_TEXT_BYTE,
    )
    if allowed < arrays + LEAST_FOR_DUCKDB:
        enough = math.ceil((arrays + LEAST_FOR_DUCKDB) / 1e8) / 10
        raise TextwakeError(
            f"This collection needs more memory: give at least --memory {enough}GB."
        )
    con.execute("set memory_limit = ?", [f"{min(allowed // 2, allowed - arrays)}B"])


def _shrink_cache(con: DuckDBPyConnection) -> None:
    """DuckDB would keep what the stages write to a file, up to 80% of all memory, for no gain."""
    amount, unit = database.scalar(con, "select current_setting('memory_limit')").split()
    if database.file_of(con) and (unit == "TiB" or (unit == "GiB" and float(amount) > CACHE_GIB)):
        con.execute(f"set memory_limit = '{CACHE_GIB}GiB'")


def give_back() -> None:
    """Return freed memory to the system. Allocators keep it for threads that have since ended."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()
