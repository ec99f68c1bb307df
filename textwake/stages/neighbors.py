"""Find and store each document's nearest neighbors, in the spaces `tfidf` and `lsa`."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import blocks
from textwake.analysis.neighbors import dense_search, lsa, siblings, sparse_search
from textwake.analysis.neighbors.ranking import TINY, Matches
from textwake.errors import TextwakeError
from textwake.stages import memory
from textwake.stages.corpus import Corpus
from textwake.stages.options import NeighborOptions

NEIGHBORS = 50
VALUES_AT_ONCE = 4_000_000
TOP_LEVEL = np.iinfo(np.int16).max


class Tables(NamedTuple):
    """Where a stage stores its spaces."""

    embeddings: str
    neighbors: str


TABLES = Tables("stored_embeddings", "stored_neighbors")


def run(con: DuckDBPyConnection, corpus: Corpus, options: NeighborOptions) -> dict[str, Any]:
    if not corpus.idf.any():
        raise TextwakeError(
            "Every word that the documents share is in all of them, so none is closer than "
            "another: load more documents."
        )
    doc_nos = shuffled(con)
    tfidf = corpus.tfidf[doc_nos]
    parents = _parents(con)[doc_nos]
    matches, tfidf_details = sparse_search.nearest(tfidf, NEIGHBORS + siblings.spares(parents))
    matches = siblings.drop(matches, parents, NEIGHBORS)
    _store_matches(con, TABLES.neighbors, "tfidf", doc_nos, matches)
    del matches
    memory.give_back()

    term_vectors = lsa.fit(tfidf, options.seed)
    rows = {"term_no": np.arange(len(term_vectors)), **_round(term_vectors)}
    database.insert(con, "stored_term_vectors", rows)
    vectors = lsa.project(tfidf, term_vectors)
    del tfidf, term_vectors, rows
    memory.give_back()
    lsa_details = store_space(con, TABLES, "lsa", doc_nos, vectors, options.seed)
    return {"neighbors": NEIGHBORS, "tfidf": tfidf_details, "lsa": lsa_details}


def store_space(
    con: DuckDBPyConnection,
    tables: Tables,
    space: str,
    doc_nos: np.ndarray,
    vectors: np.ndarray,
    seed: int,
) -> dict[str, Any]:
    """Search and store a float32 unit vector for each of the `shuffled` documents.

    A row of zeros means none. The vectors are overwritten, since a copy may be gigabytes.
    """
    kept = np.flatnonzero(vectors.any(axis=1))
    spans = blocks.spans(len(kept), 1 + vectors.size // VALUES_AT_ONCE)
    if len(kept) < len(vectors):
        for span in spans:
            vectors[span] = vectors[kept[span]]
    doc_nos, vectors = doc_nos[kept], vectors[: len(kept)]

    order = np.argsort(doc_nos)
    for span in spans:
        places = order[span]
        some = vectors[places]
        rows = {"space": _repeated(space, len(some)), "doc_no": doc_nos[places], **_round(some)}
        database.insert(con, tables.embeddings, rows)
        vectors[places] = some

    parents = _parents(con)[doc_nos]
    matches, details = dense_search.nearest(vectors, NEIGHBORS + siblings.spares(parents), seed)
    matches = siblings.drop(matches, parents, NEIGHBORS)
    memory.give_back()
    _store_matches(con, tables.neighbors, space, doc_nos, matches)
    return {"documents": len(vectors), "dimensions": vectors.shape[1], **details}


def shuffled(con: DuckDBPyConnection) -> np.ndarray:
    """The documents in a fixed order that has nothing to do with time.

    Searches give a tie to the first row. In order of time, that would make documents look late.
    """
    query = "select doc_no from wake.stored_corpus order by md5(doc_id), doc_id"
    return con.sql(query).to_arrow_table()["doc_no"].to_numpy()


def _parents(con: DuckDBPyConnection) -> np.ndarray:
    """A number for each `doc_no`, which the passages of one text share."""
    query = """select min(doc_no) over (partition by coalesce(parent_id, doc_id)) as parent
               from wake.stored_corpus join wake.stored_documents using (doc_id) order by doc_no"""
    return con.sql(query).to_arrow_table()["parent"].to_numpy()


def _store_matches(
    con: DuckDBPyConnection, table: str, space: str, doc_nos: np.ndarray, matches: Matches
) -> None:
    """Rank by rank, so that a query for the first `k` skips the rest unread."""
    order = np.argsort(doc_nos)
    for span in blocks.spans(NEIGHBORS, 1 + matches.rows.size // VALUES_AT_ONCE):
        rows, similarities = (np.ascontiguousarray(array[order, span].T) for array in matches)
        found = rows >= 0
        ranks = np.arange(span.start + 1, span.stop + 1, dtype=np.int32)
        database.insert(
            con,
            table,
            {
                "space": _repeated(space, int(found.sum())),
                "doc_no": np.broadcast_to(doc_nos[order], rows.shape)[found],
                "rank": np.repeat(ranks, found.sum(axis=1)),
                "neighbor_no": doc_nos[rows[found]],
                "similarity": similarities[found].clip(-1, 1),
            },
        )


def _round(vectors: np.ndarray) -> dict[str, Any]:
    """Round the vectors in place to what is stored, and return the columns that store them.

    Each has its own scale, at which its largest number takes all 16 bits.
    """
    scales = np.abs(vectors).max(axis=1, initial=TINY) / np.float32(TOP_LEVEL)
    vectors /= scales[:, None]
    levels = np.rint(vectors, out=vectors).astype(np.int16)
    vectors *= scales[:, None]
    return {"scale": scales, "levels": lists(levels)}


def lists(vectors: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])


def _repeated(text: str, n: int) -> pa.Array:
    return pa.DictionaryArray.from_arrays(np.zeros(n, np.int8), [text])
