"""Read an input as the loader does, without storing it."""

import duckdb

from textwake.loader import reading
from textwake.loader.options import LoadOptions

_scratch = duckdb.connect()


def read_sources(source, con=None, **options):
    """Each source with its rows."""
    return [
        (found, [row for batch in found.batches for row in batch.to_pylist()])
        for found in reading.read(con or _scratch, source, LoadOptions(**options))
    ]


def read(source, con=None, **options):
    return [row for _, rows in read_sources(source, con, **options) for row in rows]


def save(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def names(record):
    return [person["name"] for person in record["authors"] or ()]


def date(record):
    return record["year"], record["month"], record["day"]
