"""Share the memory that was allowed between the stages' arrays and DuckDB."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, resources

LIBRARY_BYTES = 750_000_000
# Bytes of arrays for each document, and for each byte of text. Fitted to measured builds.
READING = 600, 2.5  # `terms` and `phrases`, which hold every word
SEARCHING = 2700, 1.3  # `neighbors` and `influence`, with the terms that all stages share
TEXT_COPIES = 2  # that DuckDB cannot spill while it reads or writes them


def make_room(con: DuckDBPyConnection) -> None:
    arrays, in_duckdb = LIBRARY_BYTES, 0
    if resources.current().memory:
        query = """select count(*), coalesce(sum(strlen(concat(title, text))), 0)
                   from wake.documents where excluded is null"""
        [(n_documents, n_bytes)] = con.execute(query).fetchall()
        arrays += max(
            int(per_document * n_documents + per_byte * n_bytes)
            for per_document, per_byte in (READING, SEARCHING)
        )
        # Each thread holds a row group.
        share = resources.current().threads * database.ROW_GROUP / max(n_documents, 1)
        in_duckdb = int(min(share, TEXT_COPIES) * n_bytes)
    resources.make_room(con, arrays, in_duckdb)


def give_back() -> None:
    """Return freed memory to the system. Allocators keep it for threads that have since ended."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()
