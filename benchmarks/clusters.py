"""Clustering the TF-IDF vectors, into the default number of clusters.

textwake makes its runs on a sample, so the peers are fitted to the same sample and then label each
document. Quality is the mean cosine of a document with its cluster's centre, over all documents.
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


def peer(name: str, starts: int, job: Job) -> str:
    from sklearn import cluster

    from textwake.analysis.clusters import consensus

    rows, k = _problem(job)
    with job.timed():
        sample = np.random.default_rng(0).permutation(rows.shape[0])[: consensus.SAMPLE]
        model = getattr(cluster, name)(k, n_init=starts, random_state=0).fit(rows[sample])
        labels = model.predict(rows)
    return _mean_cosine(rows, labels, k)


def _problem(job: Job) -> tuple[Any, int]:
    from textwake.analysis.clusters import kmeans

    rows = job.corpus().tfidf
    return rows, kmeans.default_clusters(rows.shape[0])


def _mean_cosine(rows: Any, labels: Any, k: int) -> str:
    lengths = np.array([np.linalg.norm(rows[labels == c].sum(axis=0)) for c in range(k)])
    return f"mean cosine {lengths.sum() / rows.shape[0]:.4f}"


COMPARISONS = [
    Comparison("Clusters", ours, f"`{name}`, `n_init={starts}`", partial(peer, name, starts))
    for name, starts in (("KMeans", 10), ("KMeans", 1), ("MiniBatchKMeans", 3))
]
