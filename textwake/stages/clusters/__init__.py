"""Cluster the documents, and store the clusters' members, runs, flows, bursts and map."""

from itertools import chain
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from textwake import database
from textwake.analysis.clusters import consensus, kmeans, layout, naming, subjects, updating
from textwake.analysis.clusters.flows import find_windows
from textwake.analysis.clusters.kmeans import Clustering
from textwake.analysis.text.stems import Stems
from textwake.errors import TextwakeError
from textwake.stages import labelling
from textwake.stages.clusters import bursts, corrections, flows, updates
from textwake.stages.corpus import Corpus
from textwake.stages.options import ClusterOptions

MOST_CLUSTERS = 1000


# The matrices here are small, so the threads of BLAS would only wait for those of our own pool.
@threadpool_limits.wrap(limits=1, user_api="blas")
def run(con: DuckDBPyConnection, corpus: Corpus, options: ClusterOptions) -> dict[str, Any]:
    former = updates.former(con, corpus, options)
    clustering, runs = _cluster(corpus, former, options)
    ids = former.ids(len(clustering.sizes))
    cluster_ids = np.append(ids, 0)[clustering.labels]  # per document; 0 for one without terms
    counterparts, overlaps = consensus.counterparts(clustering, runs)
    windows = find_windows(corpus.tfidf, corpus.period_no, clustering)
    stems = Stems(corpus.vocabulary)
    names = _names(corpus, clustering, 0, stems)
    node_names = [_names(corpus, each.nodes, each.documents.start, stems) for each in windows]
    spelling = labelling.read_spellings(corpus, chain(names, *node_names))
    clusters = {
        "cluster_id": ids,
        "label": updates.labels(former, ids, names, spelling),
        "terms": [name.terms for name in names],
        "n_documents": clustering.sizes,
        "cohesion": (clustering.lengths / clustering.sizes).clip(0, 1),
        "recurrence": overlaps.mean(axis=0),
        "fit_id": [updates.fit_id(former, corpus, cluster_ids)] * len(ids),
        "has_subject": subjects.has_subject(
            clustering, corpus.counts, corpus.tfidf, corpus.period_no
        ),
    }
    database.insert(con, "stored_clusters", clusters)
    _store_members(con, corpus, clustering, cluster_ids)
    _store_runs(con, corpus, runs, counterparts, ids)
    flows.store(con, windows, node_names, spelling)
    corrections.follow(con)
    updates.record(con, corpus, options, former, cluster_ids)
    return {
        "clusters": len(ids),
        "runs": len(runs.labels),
        "is_continued": bool(former.labels),
        "mean_cosine": clustering.lengths.sum() / clustering.sizes.sum(),
        "windows": len(windows),
        "bursts": bursts.store(con, corpus, clustering.labels, ids),
        "mapped": _store_map(con, corpus, clustering, options.seed),
    }


def _cluster(
    corpus: Corpus, former: updates.Former, options: ClusterOptions
) -> tuple[Clustering, consensus.Runs]:
    """An update makes the runs too, since they show how firm the clusters and their trends are."""
    rows, seed = corpus.tfidf, options.seed
    if former.labels:
        clustering = updating.continued(rows, former.numbers, former.is_recent, seed)
        return clustering, consensus.make_runs(rows, len(clustering.sizes), seed)
    runs = consensus.make_runs(rows, _number_of_clusters(corpus, options.clusters), seed)
    return consensus.agreed(rows, runs), runs


def _number_of_clusters(corpus: Corpus, wanted: int | None) -> int:
    n = len(kmeans.filled_rows(corpus.tfidf))
    most = min(n, MOST_CLUSTERS)
    if wanted and wanted > most:
        raise TextwakeError(
            f"These {n:,} documents cannot be put in {wanted:,} clusters: "
            f"give --clusters {most} or fewer."
        )
    return wanted or kmeans.default_clusters(n)


def _names(
    corpus: Corpus, clustering: Clustering, first_doc_no: int, stems: Stems
) -> list[naming.Name]:
    members = [first_doc_no + rows for rows in clustering.members]
    return naming.names(clustering.centroids, members, corpus.tokens, stems)


def _store_members(
    con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering, cluster_ids: np.ndarray
) -> None:
    similarities = kmeans.similarities(corpus.tfidf, clustering)
    order = np.concatenate(clustering.members)
    rows = {
        "doc_no": order,
        "period_no": corpus.period_no[order],
        "cluster_id": cluster_ids[order],
        "similarity": similarities[order],
    }
    database.insert(con, "stored_document_clusters", rows)


def _store_runs(
    con: DuckDBPyConnection,
    corpus: Corpus,
    runs: consensus.Runs,
    counterparts: np.ndarray,
    ids: np.ndarray,
) -> None:
    n_periods = corpus.period_no[-1] + 1
    cells = runs.labels * n_periods + corpus.period_no[runs.row_nos]
    counts = np.array([np.bincount(own, minlength=runs.k * n_periods) for own in cells])
    counts = counts.reshape(len(cells), runs.k, n_periods)
    run_nos, clusters, period_nos = np.indices((*counterparts.shape, n_periods)).reshape(3, -1)
    run_clusters = counterparts[run_nos, clusters]
    rows = {
        "run_no": run_nos + 1,
        "cluster_id": ids[clusters],
        "run_cluster_no": run_clusters + 1,
        "period_no": period_nos,
        "n_documents": counts[run_nos, run_clusters, period_nos],
        "n_all": counts[0].sum(axis=0)[period_nos],
    }
    database.insert(con, "stored_run_periods", rows)


def _store_map(con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering, seed: int) -> int:
    doc_nos = layout.sample(clustering.labels, seed)
    rows, labels = corpus.tfidf[doc_nos], clustering.labels[doc_nos]
    x, y = layout.place(rows, labels, clustering.centroids, seed).T
    database.insert(con, "stored_map", {"doc_no": doc_nos, "x": x, "y": y})
    return len(doc_nos)
