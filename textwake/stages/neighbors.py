"""Find and store each document's nearest neighbors, in the spaces `tfidf` and `lsa`."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import blocks, dense_search, lsa, sparse_search
from textwake.analysis.ranking import Matches
from textwake.errors import TextwakeError
from textwake.stages.corpus import Corpus
from textwake.stages.options import NeighborOptions

NEIGHBORS = 50
VALUES_AT_ONCE = 16_000_000


def run(con: DuckDBPyConnection, corpus: Corpus, options: NeighborOptions) -> dict[str, Any]:
    if not corpus.idf.any():
        raise TextwakeError(
            "Every word that the documents share is in all of them, so none is closer than "
            "another: load more documents."
        )
    matches = sparse_search.nearest(corpus.tfidf, NEIGHBORS)
    _store_matches(con, "stored_neighbors", "tfidf", np.arange(len(corpus)), matches)
    del matches

    term_vectors = lsa.fit(corpus.tfidf, options.seed)
    term_nos = np.arange(len(term_vectors))
    database.insert(
        con, "stored_term_vectors", {"term_no": term_nos, "vector": _lists(term_vectors)}
    )
    vectors = lsa.project(corpus.tfidf, term_vectors)
    del term_vectors
    return {"neighbors": NEIGHBORS, "lsa": store_space(con, "lsa", vectors, options.seed)}


def store_space(
    con: DuckDBPyConnection,
    space: str,
    vectors: np.ndarray,
    seed: int,
    embeddings_table: str = "stored_embeddings",
    neighbors_table: str = "stored_neighbors",
) -> dict[str, Any]:
    """Search and store a float32 unit vector for each `doc_no`. A row of zeros means none."""
    doc_nos = np.flatnonzero(vectors.any(axis=1))
    if len(doc_nos) < len(vectors):
        vectors = vectors[doc_nos]
    for span in blocks.spans(len(vectors), 1 + vectors.size // VALUES_AT_ONCE):
        rows = {"doc_no": doc_nos[span], "vector": _lists(vectors[span])}
        database.insert(
            con, embeddings_table, rows | {"space": _repeated(space, len(doc_nos[span]))}
        )
    matches, details = dense_search.nearest(vectors, NEIGHBORS, seed)
    _store_matches(con, neighbors_table, space, doc_nos, matches)
    return {"documents": len(vectors), "dimensions": vectors.shape[1], **details}


def _store_matches(
    con: DuckDBPyConnection, table: str, space: str, doc_nos: np.ndarray, matches: Matches
) -> None:
    """Rank by rank, so that a query for the first `k` skips the rest unread."""
    doc_nos = doc_nos.astype(np.int32)
    for span in blocks.spans(NEIGHBORS, 1 + matches.rows.size // VALUES_AT_ONCE):
        rows, similarities = matches.rows.T[span], matches.similarities.T[span]
        found = rows >= 0
        ranks = np.arange(span.start + 1, span.stop + 1, dtype=np.int32)
        database.insert(
            con,
            table,
            {
                "space": _repeated(space, int(found.sum())),
                "doc_no": np.broadcast_to(doc_nos, rows.shape)[found],
                "rank": np.repeat(ranks, found.sum(axis=1)),
                "neighbor_no": doc_nos[rows[found]],
                "similarity": similarities[found].clip(-1, 1),
            },
        )


def _lists(vectors: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])


def _repeated(text: str, n: int) -> pa.Array:
    return pa.DictionaryArray.from_arrays(np.zeros(n, np.int8), [text])
