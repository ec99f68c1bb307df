"""Clusters that many runs of k-means agree on, so that they do not depend on the seed."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from textwake.analysis import blocks
from textwake.analysis.clusters import kmeans
from textwake.analysis.clusters.kmeans import Clustering

SAMPLE = 30_000  # documents: a thousand for each of the default clusters
SAMPLE_PER_CLUSTER = 200
# Runs times documents times clusters: 24 runs of a full sample, which take a few seconds.
WORK = 24 * SAMPLE * 30
RUNS = 8, 48  # the least and the most
RUNS_PER_VOTE_START = 4
MOST_SPARE_CLUSTERS = 64


@dataclass(frozen=True)
class Runs:
    k: int
    row_nos: np.ndarray  # the rows that were clustered
    labels: np.ndarray  # runs by those rows


# The matrices here are small, so the threads of BLAS would only wait for those of our own pool.
@threadpool_limits.wrap(limits=1, user_api="blas")
def cluster(rows: csr_array, k: int, seed: int) -> Clustering:
    return agreed(rows, make_runs(rows, k, seed))


def make_runs(rows: csr_array, k: int, seed: int) -> Runs:
    """They have fewer than `k` clusters only if there are fewer rows that are not zero."""
    filled = kmeans.filled_rows(rows)
    k = min(k, len(filled))
    # The sample is the same for every seed, or each would have its own accidents to agree on.
    row_nos = np.random.default_rng(0).permutation(filled)[: max(SAMPLE, SAMPLE_PER_CLUSTER * k)]
    sample = _without_empty_columns(rows[row_nos])
    n_runs = int(np.clip(WORK // (len(row_nos) * k), *RUNS))
    rngs = np.random.default_rng(seed).spawn(n_runs)
    labels = blocks.on_threads(lambda rng: kmeans.run(sample, k, rng).labels, rngs)
    return Runs(k, row_nos, np.array(list(labels)))


def agreed(rows: csr_array, runs: Runs) -> Clustering:
    """Cluster the rows by their labels in all runs, then refine on their texts. Largest first."""
    votes = _votes(runs)

    def from_two_runs(start: int) -> Clustering:
        cells = _largest_cells(runs, 2 * start, 2 * start + 1)
        first = kmeans.refine(votes, cells, cells.max() + 1, kmeans.SPARE_TOLERANCE)
        return kmeans.refine(votes, kmeans.merged(first, runs.k), runs.k)

    results = blocks.on_threads(from_two_runs, range(len(runs.labels) // RUNS_PER_VOTE_START))
    labels = np.full(rows.shape[0], -1)
    labels[runs.row_nos] = max(results, key=lambda result: result.lengths.sum()).labels
    return kmeans.largest_first(kmeans.refine(rows, labels, runs.k))


def counterparts(clustering: Clustering, runs: Runs) -> tuple[np.ndarray, np.ndarray]:
    """Runs by clusters: the run's cluster with most of its rows, and their Jaccard overlap."""
    k = len(clustering.sizes)
    own = clustering.labels[runs.row_nos].astype(np.int64)
    closest, overlaps = [], []
    for labels in runs.labels:
        shared = np.bincount(own * runs.k + labels, minlength=k * runs.k).reshape(k, runs.k)
        best, both = shared.argmax(axis=1), shared.max(axis=1)
        either = shared.sum(axis=1) + shared.sum(axis=0)[best] - both
        closest.append(best)
        overlaps.append(both / either)
    return np.array(closest), np.array(overlaps)


def _votes(runs: Runs) -> csr_array:
    """Unit rows whose product is the share of the runs that put two documents together."""
    n_runs, n = runs.labels.shape
    columns = runs.labels.T + runs.k * np.arange(n_runs, dtype=np.int32)
    weights = np.full(columns.size, n_runs**-0.5, np.float32)
    edges = n_runs * np.arange(n + 1, dtype=np.int32)
    return csr_array((weights, columns.ravel(), edges), (n, n_runs * runs.k))


def _largest_cells(runs: Runs, one: int, other: int) -> np.ndarray:
    """Label the largest groups of rows that both runs keep together, and the other rows -1."""
    pairs = runs.labels[one] * runs.k + runs.labels[other]
    _, cells, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))[cells]
    return np.where(ranks < runs.k + min(2 * runs.k, MOST_SPARE_CLUSTERS), ranks, -1)


def _without_empty_columns(rows: csr_array) -> csr_array:
    """A sample has a small part of a large vocabulary, and each run would carry all of it."""
    return rows[:, np.flatnonzero(np.bincount(rows.indices))]
