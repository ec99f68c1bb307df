"""Nearest neighbors among float32 unit vectors, by FAISS: exact if they are few.

Otherwise the vectors are clustered into cells, and each is compared with the members of its own
cell and of those that are nearly as close. Unlike an index that answers one query at a time, this
counts every score for both documents of the pair, and so needs far fewer. FAISS finds the cells,
and gives the matches their final scores and order.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import faiss
import numpy as np

from textwake.analysis import blocks
from textwake.analysis.neighbors import dense_kernel, ranking, recall
from textwake.analysis.neighbors.dense_kernel import Block, ByCell
from textwake.analysis.neighbors.ranking import Matches
from textwake.analysis.neighbors.workers import Workers, available
from textwake.messages import track

EXACT_UP_TO = 10_000
SMALLEST_CELL = 100  # on average; smaller ones would be too little work for a matrix product
TRAINING_ROUNDS, TRAINING_VECTORS_PER_CELL = 6, 32  # more save less than they cost
MOST_VISITED = 0.5  # the share of the cells beyond which the exact search is as quick
# The blocks do not depend on the machine, since a product's shape may change how it is rounded.
FEWEST_BLOCKS, LARGEST_BLOCK = 4, 65_536
EXACT_QUERIES_AT_ONCE = 500  # fewer would not use BLAS
SAMPLED_AT_ONCE, RANKED_AT_ONCE = 20, 2000


def nearest(vectors: np.ndarray, k: int, seed: int) -> tuple[Matches, dict[str, Any]]:
    """Each row's `k` best matches among the other rows, and how they were found."""
    n = len(vectors)
    if n <= EXACT_UP_TO:
        return _exact(vectors, np.arange(n), k), recall.exact()
    random = np.random.default_rng(seed)
    sample = random.choice(n, min(n, recall.SAMPLE), replace=False)
    truth = _exact(vectors, sample, k)
    centroids = _centroids(vectors, int(random.integers(2**31)))
    _, detours = dense_kernel.detours(vectors[sample], centroids)
    margin = _margin_needed(vectors, centroids, sample, truth)
    while (share := (detours <= margin).mean()) < MOST_VISITED:
        with available() as workers:
            matches = _search_cells(vectors, centroids, margin, k, workers)
        _rank(vectors, matches)
        if len(short := np.flatnonzero(matches.rows[:, -1] < 0)):
            matches.rows[short], matches.similarities[short] = _exact(vectors, short, k)
        measured = recall.lowest(matches.similarities[sample], truth.similarities)
        if measured >= recall.LEAST:
            effort = {"cells": len(centroids), "probes": round(share * len(centroids))}
            return matches, recall.approximate(measured, sample) | effort
        margin = float(np.quantile(detours, 2 * share))
    # Vectors with no clusters in them.
    return _exact(vectors, np.arange(n), k), recall.exact()


@contextmanager
def _one_thread() -> Iterator[None]:
    """FAISS gets one thread a task, so that no sum depends on the number of threads."""
    before = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(before)


def _rank(vectors: np.ndarray, matches: Matches) -> None:
    """Give the matches their true cosines, and put them in that order."""

    def rank(span: slice) -> None:
        rows, scores = matches.rows[span].astype(np.int64), matches.similarities[span]
        pointers = map(faiss.swig_ptr, (scores, vectors[span], vectors, rows))
        with _one_thread():
            score = faiss.fvec_inner_products_by_idx  # type: ignore[attr-defined]
            score(*pointers, vectors.shape[1], *rows.shape)
        order = np.argsort(-scores, axis=1, kind="stable")
        matches.rows[span] = np.take_along_axis(rows, order, 1)
        scores[:] = np.take_along_axis(scores, order, 1)

    spans = blocks.spans(len(vectors), len(vectors) // RANKED_AT_ONCE)
    list(blocks.on_threads(rank, spans))


def _exact(vectors: np.ndarray, queries: np.ndarray, k: int) -> Matches:
    def search(span: slice) -> tuple[np.ndarray, np.ndarray]:
        asking = vectors[queries[span]]
        with _one_thread():
            scores, rows = faiss.knn(asking, vectors, k + 1, faiss.METRIC_INNER_PRODUCT)
        rows[rows == queries[span, None]] = -1
        scores[(rows < 0) | (np.abs(scores) < recall.ROUNDING)] = 0
        order = np.lexsort((rows, -scores, rows < 0))[:, :k]
        return np.take_along_axis(rows, order, 1), np.take_along_axis(scores, order, 1)

    spans = blocks.spans(len(queries), len(queries) // EXACT_QUERIES_AT_ONCE)
    results = track(blocks.on_threads(search, spans), "Searching", len(spans))
    rows, scores = zip(*results, strict=True)
    return Matches(np.concatenate(rows, dtype=np.int32), np.concatenate(scores))


def _centroids(vectors: np.ndarray, seed: int) -> np.ndarray:
    """Twice the root of the count, which balances finding the cells against reading them."""
    n, dimensions = vectors.shape
    n_cells = int(min(2 * n**0.5, n / SMALLEST_CELL))
    index = faiss.IndexFlatIP(dimensions)
    clustering = faiss.Clustering(dimensions, n_cells)
    clustering.seed = seed
    clustering.spherical = True
    clustering.niter = TRAINING_ROUNDS
    clustering.min_points_per_centroid = 1
    clustering.max_points_per_centroid = TRAINING_VECTORS_PER_CELL
    with _one_thread():
        clustering.train(vectors, index)
    return index.reconstruct_n(0, n_cells)


def _margin_needed(
    vectors: np.ndarray, centroids: np.ndarray, sample: np.ndarray, truth: Matches
) -> float:
    """How far beyond its own cell a vector must look for the sample's neighbors to be found."""

    def margins_to_meet(span: slice) -> np.ndarray:
        """A pair meets if either visits the other's cell."""
        k = truth.rows.shape[1]
        our_homes, ours = dense_kernel.detours(vectors[sample[span]], centroids)
        their_homes, theirs = dense_kernel.detours(vectors[truth.rows[span].ravel()], centroids)
        there = np.take_along_axis(ours, their_homes.reshape(-1, k), 1)
        back = theirs[np.arange(len(theirs)), our_homes.repeat(k)].reshape(-1, k)
        return np.minimum(there, back)

    spans = blocks.spans(len(sample), len(sample) // SAMPLED_AT_ONCE)
    needed = np.concatenate(list(blocks.on_threads(margins_to_meet, spans)))
    ks = range(1, needed.shape[1] + 1)
    return max(float(np.quantile(needed[:, :k], recall.AIMED, method="higher")) for k in ks)


def _search_cells(
    vectors: np.ndarray, centroids: np.ndarray, margin: float, k: int, workers: Workers
) -> Matches:
    """A task compares a block of consecutive rows with the members of a run of cells."""
    n, n_cells = len(vectors), len(centroids)
    rows = np.arange(n, dtype=np.int32)
    spans = blocks.spans(n, max(FEWEST_BLOCKS, -(-n // LARGEST_BLOCK)))
    runs = blocks.spans(n_cells, len(spans))
    shared = [workers.share(Block(rows[span], vectors[span])) for span in spans]
    assigned = workers.map(dense_kernel.assign, ((block, centroids, margin) for block in shared))
    homes, visits = zip(*track(assigned, "Finding the cells", len(spans)), strict=True)
    by_home = ByCell.of(np.concatenate(homes), rows, n_cells)
    best = ranking.empty(n, k)

    def members_of_runs() -> Iterator[tuple[slice, ByCell, Any]]:
        """One at a time, so that the vectors are never all copied."""
        for run in runs:
            cells = by_home.cut(run)
            yield run, cells, workers.share(Block(cells.places, vectors[cells.places]))

    def tasks() -> Iterator[tuple]:
        # A cell's own members come first: they set floors that few visitors will beat.
        for _, cells, members in members_of_runs():
            themselves = ByCell(cells.starts, rows[: len(cells.places)])
            closed = np.full(len(cells.places), ranking.CLOSED)  # each pair is met both ways
            yield members, members, themselves, cells.starts, best[cells.places, 0], closed, k
        for run, cells, members in members_of_runs():
            for span, visitors, by_cell in zip(spans, shared, visits, strict=True):
                floors = best[span, 0].copy(), best[cells.places, 0]
                yield visitors, members, by_cell.cut(run), cells.starts, *floors, k

    n_tasks = len(runs) * (1 + len(spans))
    results = track(workers.map(dense_kernel.compare, tasks()), "Searching", n_tasks)
    for gainers, keys in blocks.announced(results, [1] * n_tasks, "Searching the embeddings"):
        ranking.merge(best, gainers, keys)
    return ranking.to_matches(best)
