"""Put passages in place of long documents, once those are merged, dated, signed and cited."""

import re

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection import documents
from textwake.loader.collection.scratch import SCRIPTS
from textwake.loader.fields import passages

_SETTING = "passage length"


def length(con: DuckDBPyConnection) -> int:
    """In words, and 0 if the texts are whole."""
    return int(database.setting(con, _SETTING) or 0)


def set_length(con: DuckDBPyConnection, words: int | None) -> bool:
    """Like the period, it holds for the whole collection until another is given. True if new."""
    if words is None or words == length(con):
        return False
    database.store_setting(con, _SETTING, str(int(words)))
    return True


def store_passages(con: DuckDBPyConnection) -> None:
    words = length(con)
    if not words:
        return
    query = "select doc_id, text, excluded is null and has_text from wake.documents"
    parents = con.execute(query).fetchall()
    mark = _unused_mark([doc_id for doc_id, _, _ in parents])
    rows = [
        {
            "doc_id": parent_id if number == 1 else f"{parent_id}{mark}{number}",
            "parent_id": parent_id,
            "passage_no": number,
            "text": passage,
        }
        for parent_id, text, is_scored in parents
        for number, passage in enumerate(passages.split(text, words) if is_scored else [text], 1)
    ]
    if rows:
        with database.registered(con, "textwake_passages", pa.Table.from_pylist(rows)):
            SCRIPTS.run(con, "store_passages")
    database.store_fingerprint(con, "texts", f"{database.fingerprint(con, 'texts')} by {words}")
    if unit := database.scalar(con, "select any_value(unit) from wake.stored_periods"):
        documents.store_periods(con, unit)


def discard_copies(con: DuckDBPyConnection) -> None:
    """Take out the authors and spellings that further passages have from their parents."""
    further = "select doc_id from wake.stored_documents where passage_no > 1"
    for table in ("stored_authorships", "stored_document_spellings"):
        con.execute(f"delete from wake.{table} where doc_id in ({further})")


def _unused_mark(doc_ids: list[str]) -> str:
    """`a#2` is the second passage of `a`, unless the user has such ids."""
    marks = (re.search(r"(?<!#)(#+)\d+$", doc_id) for doc_id in doc_ids)
    return "#" * (1 + max((len(mark[1]) for mark in marks if mark), default=0))
