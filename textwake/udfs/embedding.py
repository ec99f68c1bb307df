"""Place new text in a collection's stored spaces."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakSet

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database, sql
from textwake.errors import TextwakeError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A function outlives the connection that registered it, and may serve several collections. So it
# is passed a fingerprint, and reads that collection through any connection that is still open.
connections: WeakSet[DuckDBPyConnection] = WeakSet()


def textwake_embed(texts: pa.ChunkedArray, fingerprints: pa.ChunkedArray) -> pa.Array:
    """Unit `lsa` vectors; null for a text with none of the collection's terms."""
    from textwake.analysis.neighbors.embedding import unit_rows

    fingerprint = fingerprints[0].as_py()
    rows = _tfidf(texts, fingerprint)
    if not len(used := np.unique(rows.indices)):
        return pa.nulls(len(texts), pa.list_(pa.float32()))
    with _collection(fingerprint) as con:
        stored = con.sql(
            """select scale, levels from wake.stored_term_vectors
               where term_no in ? order by term_no""",
            params=[used.tolist()],
        ).to_arrow_table()
    levels = stored["levels"].combine_chunks().flatten().to_numpy().reshape(len(used), -1)
    term_vectors = levels * stored["scale"].to_numpy()[:, None]
    vectors = unit_rows(rows[:, used] @ term_vectors)
    is_known = vectors.any(axis=1)
    offsets = np.append(0, is_known.cumsum() * vectors.shape[1]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, vectors[is_known].ravel(), mask=pa.array(~is_known))


def textwake_weigh(texts: pa.ChunkedArray, fingerprints: pa.ChunkedArray) -> pa.Array:
    """`tfidf` vectors, as lists of term numbers and weights."""
    rows = _tfidf(texts, fingerprints[0].as_py())
    entries = pa.StructArray.from_arrays([rows.indices, rows.data], ["term_no", "weight"])
    return pa.ListArray.from_arrays(rows.indptr.astype(np.int32), entries)


def _tfidf(texts: pa.ChunkedArray, fingerprint: str) -> "csr_array":
    from textwake.analysis.text.terms import vectorize

    return vectorize(texts.combine_chunks().fill_null(""), *_vocabulary(fingerprint))


@lru_cache(maxsize=2)
def _vocabulary(fingerprint: str) -> tuple[dict[str, list[str]], pa.Array, np.ndarray]:
    with _collection(fingerprint) as con:
        lists = con.execute("select language, words from wake.stored_stop_lists order by position")
        stop_lists = dict(lists.fetchall())
        terms = con.sql("select term, idf from wake.stored_terms order by term_no").to_arrow_table()
    return stop_lists, terms["term"].combine_chunks(), terms["idf"].to_numpy()


@contextmanager
def _collection(fingerprint: str) -> Iterator[DuckDBPyConnection]:
    for con in list(connections):
        try:
            cursor = con.cursor()
        except duckdb.ConnectionException:
            continue
        with cursor:
            for catalog in database.holders(cursor):
                cursor.execute(f"use {sql.identifier(catalog)}")
                if database.fingerprint(cursor, "neighbors") == fingerprint:
                    yield cursor
                    return
    raise TextwakeError("The collection has changed: call textwake.register on this connection.")
