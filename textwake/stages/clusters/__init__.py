"""Cluster the documents, and store the clusters' histories, founders, flows, bursts and map."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from textwake import database
from textwake.analysis.clusters import kmeans, layout, naming, trends
from textwake.analysis.clusters.kmeans import Clustering
from textwake.errors import TextwakeError
from textwake.stages.clusters import bursts, flows, founders
from textwake.stages.corpus import Corpus
from textwake.stages.options import ClusterOptions

MOST_CLUSTERS = 1000


# The matrices here are small, so the threads of BLAS would only wait for those of our own pool.
@threadpool_limits.wrap(limits=1, user_api="blas")
def run(con: DuckDBPyConnection, corpus: Corpus, options: ClusterOptions) -> dict[str, Any]:
    k = _number_of_clusters(corpus, options.clusters)
    clustering = kmeans.cluster(corpus.tfidf, k, options.seed)
    courses = trends.courses(_histogram(con, corpus, clustering))
    _store_clusters(con, corpus, clustering, courses)
    _store_members(con, corpus, clustering)
    founders.store(con, corpus, clustering.labels, [course.birth_no for course in courses])
    return {
        "clusters": k,
        "mean_cosine": clustering.lengths.sum() / clustering.sizes.sum(),
        "windows": flows.store(con, corpus, clustering),
        "bursts": bursts.store(con, corpus, clustering.labels),
        "mapped": _store_map(con, corpus, clustering, options.seed),
    }


def _number_of_clusters(corpus: Corpus, wanted: int | None) -> int:
    n = len(kmeans.filled_rows(corpus.tfidf))
    most = min(n, MOST_CLUSTERS)
    if wanted and wanted > most:
        raise TextwakeError(
            f"These {n:,} documents cannot be put in {wanted:,} clusters: "
            f"give --clusters {most} or fewer."
        )
    return wanted or kmeans.default_clusters(n)


def _histogram(con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering) -> np.ndarray:
    """Documents by cluster and period. Part of a period may be one venue, so it is left out."""
    counts = np.zeros((len(clustering.sizes) + 1, corpus.period_no[-1] + 1), np.int64)
    np.add.at(counts, (clustering.labels + 1, corpus.period_no), 1)
    is_whole = database.scalar(con, "select bool_and(is_complete) from wake.periods")
    if is_whole or np.count_nonzero(counts[1:].any(axis=0)) < 3:
        return counts[1:]
    return counts[1:, :-1]


def _store_clusters(
    con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering, courses: list[trends.Course]
) -> None:
    names = [
        naming.name(sums, np.flatnonzero(clustering.labels == c), corpus.tokens, corpus.vocabulary)
        for c, sums in enumerate(clustering.sums.T)
    ]
    columns = pa.Table.from_pylist([asdict(course) for course in courses]).to_pydict() | {
        "cluster_id": np.arange(1, len(names) + 1),
        "label": naming.labels(names),
        "terms": [name.terms for name in names],
        "n_documents": clustering.sizes,
        "cohesion": (clustering.lengths / clustering.sizes).clip(0, 1),
    }
    database.insert(con, "stored_clusters", columns)


def _store_members(con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering) -> None:
    labels, similarities = clustering.labels, kmeans.similarities(corpus.tfidf, clustering)
    order = np.lexsort((-similarities, labels))
    order = order[labels[order] >= 0]
    rows = {
        "doc_no": order,
        "period_no": corpus.period_no[order],
        "cluster_id": labels[order] + 1,
        "similarity": similarities[order],
        "rank": np.arange(1, len(order) + 1) - np.searchsorted(labels[order], labels[order]),
    }
    database.insert(con, "stored_document_clusters", rows)


def _store_map(con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering, seed: int) -> int:
    doc_nos = layout.sample(clustering.labels, seed)
    rows, labels = corpus.tfidf[doc_nos], clustering.labels[doc_nos]
    x, y = layout.place(rows, labels, clustering.centroids, seed).T
    database.insert(con, "stored_map", {"doc_no": doc_nos, "x": x, "y": y})
    return len(doc_nos)
