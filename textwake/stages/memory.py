"""Share the memory that was allowed between the stages' arrays and DuckDB."""

import math

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, resources
from textwake.errors import TextwakeError

# The most that the libraries and the arrays of any stage take, fitted to measured builds.
BASE_BYTES, BYTES_PER_DOCUMENT, BYTES_PER_TEXT_BYTE = 350_000_000, 3000, 4
LEAST_FOR_DUCKDB = 100_000_000


def make_room(con: DuckDBPyConnection) -> None:
    """Leave DuckDB what the arrays do not need. They cannot spill, so refuse what cannot fit."""
    allowed = resources.current().memory
    if allowed is None:
        return
    arrays = BASE_BYTES + database.scalar(
        con,
        """select (? * count(*) + ? * sum(strlen(concat(title, text))))::bigint
           from wake.documents where excluded is null""",
        BYTES_PER_DOCUMENT,
        BYTES_PER_TEXT_BYTE,
    )
    if allowed < arrays + LEAST_FOR_DUCKDB:
        enough = math.ceil((arrays + LEAST_FOR_DUCKDB) / 1e8) / 10
        raise TextwakeError(
            f"This collection needs more memory: give at least --memory {enough}GB."
        )
    # `resources.limited` restores the setting when the call ends.
    con.execute("set memory_limit = ?", [f"{min(allowed // 2, allowed - arrays)}B"])


def give_back() -> None:
    """Return freed memory to the system. Allocators keep it for threads that have since ended."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()
