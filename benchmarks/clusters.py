"""Clustering the TF-IDF vectors, into the default number of clusters.

textwake makes its runs on a sample, without the terms that the sample lacks, so the peers get the
same, and then label each document. Quality is the mean cosine of a document with its cluster's
centre, over all documents. A build takes the consensus of many runs, for clusters that do not
depend on the seed. The peers that make one run are also set beside one of textwake's.
"""

from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Comparison, Job


def ours(job: Job) -> str:
    from textwake.analysis.clusters import consensus

    rows, k = _problem(job)
    consensus.cluster(rows[:50], 2, seed=0)
    with job.timed():
        labels = consensus.cluster(rows, k, seed=0).labels
    return _mean_cosine(rows, labels, k)


def one_run(job: Job) -> str:
    from textwake.analysis.clusters import consensus, kmeans

    rows, k = _problem(job)
    consensus.cluster(rows[:50], 2, seed=0)
    with job.timed():
        row_nos, _, sample = _sample(rows)
        labels = np.full(rows.shape[0], -1)
        labels[row_nos] = kmeans.run(sample, k, np.random.default_rng(0)).labels
        labels = kmeans.refine(rows, labels, k).labels
    return _mean_cosine(rows, labels, k)


def peer(name: str, starts: int, job: Job) -> str:
    from sklearn import cluster

    rows, k = _problem(job)
    with job.timed():
        _, terms, sample = _sample(rows)
        model = getattr(cluster, name)(k, n_init=starts, random_state=0).fit(sample)
        labels = model.predict(rows[:, terms])
    return _mean_cosine(rows, labels, k)


def _sample(rows: Any) -> tuple[np.ndarray, np.ndarray, Any]:
    """The sample's rows and terms, and the sample."""
    from textwake.analysis.clusters import consensus, kmeans

    row_nos = np.random.default_rng(0).permutation(kmeans.filled_rows(rows))[: consensus.SAMPLE]
    sample = rows[row_nos]
    terms = np.flatnonzero(np.bincount(sample.indices))
    return row_nos, terms, sample[:, terms]


def _problem(job: Job) -> tuple[Any, int]:
    from textwake.analysis.clusters import kmeans

    rows = job.corpus().tfidf
    return rows, kmeans.default_clusters(rows.shape[0])


def _mean_cosine(rows: Any, labels: Any, k: int) -> str:
    lengths = np.array([np.linalg.norm(rows[labels == c].sum(axis=0)) for c in range(k)])
    return f"mean cosine {lengths.sum() / rows.shape[0]:.4f}"


COMPARISONS = [
    Comparison(stage, side, f"`{name}`, `n_init={starts}`", partial(peer, name, starts))
    for stage, side, name, starts in (
        ("Clusters", ours, "KMeans", 10),
        ("Clusters", ours, "MiniBatchKMeans", 3),
        ("Clusters, one run", one_run, "KMeans", 1),
        ("Clusters, one run", one_run, "MiniBatchKMeans", 3),
    )
]
