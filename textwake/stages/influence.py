"""Infer and store each document's sources."""

from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import sparse_search
from textwake.stages.corpus import Corpus
from textwake.stages.options import InfluenceOptions

SOURCES = 20


def run(con: DuckDBPyConnection, corpus: Corpus, options: InfluenceOptions) -> dict[str, Any]:
    matches = sparse_search.nearest_earlier(corpus.tfidf, corpus.n_earlier, SOURCES)
    doc_nos, places = np.nonzero(matches.rows >= 0)
    links = {
        "doc_no": doc_nos,
        "rank": places + 1,
        "source_no": matches.rows[doc_nos, places],
        "similarity": matches.similarities[doc_nos, places].clip(0, 1),
        "credit": 1 / (places + 1),
    }
    database.insert(con, "stored_lineage", links)
    return {"sources": SOURCES}
