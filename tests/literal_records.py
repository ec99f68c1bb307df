"""Load records given as dicts, as if a reader had found them in a file."""

from functools import cache
from unittest.mock import patch

import pyarrow as pa

import textwake
from textwake import sql
from textwake.loader import reading
from textwake.loader.record import RECORD, Source

RELATIONS = (
    "documents", "document_aliases", "authors", "authorships", "citations", "citations_by_year",
    "periods",
)  # fmt: skip


@cache
def _connection():
    return textwake.connect()


def emptied():
    """A connection with no collection. Emptying one is far quicker than installing the schema."""
    con = _connection()
    for table in sql.tables("collection"):
        con.execute(f"delete from wake.{table}")
    con.execute("delete from wake.stored_settings where name = 'period'")
    return con


def source(name, records, is_plain=False, format="Export"):
    rows = [
        record | {"position": i, "authors": [_person(a) for a in record.get("authors", [])]}
        for i, record in enumerate(records, 1)
    ]
    batches = iter([pa.RecordBatch.from_pylist(rows, RECORD)])
    return Source(f"table:{name}", name, format, "records", batches, is_plain)


def _person(author):
    return author if isinstance(author, dict) else {"name": author}


def load_sources(con, *given, **options):
    with patch.object(reading, "read", return_value=iter(given)):
        textwake.load(con, "unused", **options)


def load(con, records, name="export", is_plain=False, **options):
    load_sources(con, source(name, records, is_plain), **options)


def rows(con, query, *parameters):
    return con.execute(query, parameters).fetchall()


def column(con, query, *parameters):
    return [value for (value,) in rows(con, query, *parameters)]


def state(con):
    """All that a load derives."""
    found = {name: rows(con, f"from wake.{name} order by all") for name in RELATIONS}
    fingerprints = "from wake.stored_settings where name like 'fingerprint%' order by all"
    return found | {"fingerprints": rows(con, fingerprints)}
