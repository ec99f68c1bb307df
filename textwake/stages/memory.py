"""Share the memory that was allowed between the stages' arrays and DuckDB."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import resources

LIBRARY_BYTES = 650_000_000
# Bytes of arrays for each document, and for each byte of text. Fitted to measured builds.
READING = 600, 2.5  # `terms` and `phrases`, which hold every word
SEARCHING = 2200, 1.3  # `neighbors` and `influence`, with the terms that all stages share


def make_room(con: DuckDBPyConnection) -> None:
    arrays = LIBRARY_BYTES
    if resources.current().memory:
        query = """select count(*), coalesce(sum(strlen(concat(title, text))), 0)
                   from wake.documents where excluded is null"""
        [(n_documents, n_bytes)] = con.execute(query).fetchall()
        arrays += max(
            int(per_document * n_documents + per_byte * n_bytes)
            for per_document, per_byte in (READING, SEARCHING)
        )
    resources.make_room(con, arrays)


def give_back() -> None:
    """Return freed memory to the system. Allocators keep it for threads that have since ended."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()
