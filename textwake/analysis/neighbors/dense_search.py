"""Nearest neighbors among float32 unit vectors, by FAISS: exact if they are few.

Otherwise the vectors are clustered into cells, and each is compared with the members of the
cells closest to it. Unlike an index that answers one query at a time, this counts every score
for both documents of the pair, which reaches the same recall with a quarter of the comparisons.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import faiss
import numpy as np
from numba import njit
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.neighbors import ranking
from textwake.analysis.neighbors.ranking import Matches
from textwake.messages import track

EXACT_UP_TO = 10_000
SMALLEST_CELL, LARGEST_CELL = 100, 400  # on average; between them, half the root of the count
MOST_CELLS_SCANNED = 8192  # beyond this, the closest cells are found through a graph
SAMPLE = 1000
# The search aims at the first, and is repeated with more effort until it measures the second.
# Both leave room for the sample's error above the 0.98 that is promised.
AIMED_RECALL, LEAST_RECALL = 0.99, 0.985
ROUNDING = 1e-6
QUERIES_AT_ONCE = 2048


def nearest(vectors: np.ndarray, k: int, seed: int) -> tuple[Matches, dict[str, Any]]:
    """Each row's `k` best matches among the other rows, and how they were found."""
    n = len(vectors)
    if n <= EXACT_UP_TO:
        return _exact(vectors, np.arange(n), k), {"search": "exact", "recall": 1.0}
    random = np.random.default_rng(seed)
    sample = random.choice(n, min(n, SAMPLE), replace=False)
    truth = _exact(vectors, sample, k)
    cell_seed = int(random.integers(2**31))
    centroids, index = next(_on_threads(lambda seed: _cells(vectors, seed), [cell_seed]))
    probes = _probes_needed(vectors, centroids, sample, truth)
    while 4 * probes < len(centroids) * 3:
        matches = _search_cells(vectors, index, probes, k)
        recall = lowest_recall(matches.similarities[sample], truth.similarities)
        if recall >= LEAST_RECALL:
            details = {"cells": len(centroids), "probes": probes, "recall_sample": len(sample)}
            return matches, {"search": "approximate", "recall": round(recall, 4), **details}
        probes *= 2
    # Vectors with no clusters in them.
    return _exact(vectors, np.arange(n), k), {"search": "exact", "recall": 1.0}


def lowest_recall(found: np.ndarray, true: np.ndarray) -> float:
    """The least, over all k, of the share of the first k that are as close as the true kth."""
    return min(
        float((found[:, :k] >= true[:, k - 1 : k] - 2 * ROUNDING).mean())
        for k in range(1, true.shape[1] + 1)
    )


def _on_threads(work: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterator[Any]:
    """FAISS gets one thread a task, so that no sum depends on the number of threads."""

    def alone(task: Any) -> Any:
        before = faiss.omp_get_max_threads()
        faiss.omp_set_num_threads(1)
        try:
            return work(task)
        finally:
            faiss.omp_set_num_threads(before)

    return blocks.on_threads(alone, tasks)


def _exact(vectors: np.ndarray, queries: np.ndarray, k: int) -> Matches:
    def search(span: slice) -> tuple[np.ndarray, np.ndarray]:
        scores, rows = faiss.knn(vectors[queries[span]], vectors, k + 1, faiss.METRIC_INNER_PRODUCT)
        rows[rows == queries[span, None]] = -1
        scores[(rows < 0) | (np.abs(scores) < ROUNDING)] = 0
        order = np.lexsort((rows, -scores, rows < 0))[:, :k]
        return np.take_along_axis(rows, order, 1), np.take_along_axis(scores, order, 1)

    spans = blocks.spans(len(queries), len(queries) // 500)  # fewer would not use BLAS
    rows, scores = zip(*track(_on_threads(search, spans), "Searching", len(spans)), strict=True)
    return Matches(np.concatenate(rows, dtype=np.int32), np.concatenate(scores))


def _cells(vectors: np.ndarray, seed: int) -> tuple[np.ndarray, faiss.Index]:
    """The cells' centroids, and an index of them."""
    n, dimensions = vectors.shape
    n_cells = int(n / np.clip(n**0.5 / 2, SMALLEST_CELL, LARGEST_CELL))
    kind = "Flat" if n_cells <= MOST_CELLS_SCANNED else "HNSW32"
    index = faiss.index_factory(dimensions, kind, faiss.METRIC_INNER_PRODUCT)
    clustering = faiss.Clustering(dimensions, n_cells)
    clustering.seed, clustering.spherical, clustering.niter = seed, True, 6
    clustering.min_points_per_centroid, clustering.max_points_per_centroid = 1, 32
    clustering.train(vectors, index)
    return index.reconstruct_n(0, n_cells), index


def _probes_needed(
    vectors: np.ndarray, centroids: np.ndarray, sample: np.ndarray, truth: Matches
) -> int:
    """How many cells each vector must visit for the sample's true neighbors to be found."""

    def probes_to_meet(span: slice) -> np.ndarray:
        neighbors = truth.rows[span]
        own = faiss.pairwise_distances(vectors[sample[span]], centroids)[:, None]
        theirs = faiss.pairwise_distances(vectors[neighbors.ravel()], centroids)
        theirs = theirs.reshape(*neighbors.shape, -1)
        there = np.take_along_axis(own, theirs.argmin(axis=2, keepdims=True), 2)
        back = np.take_along_axis(theirs, own.argmin(axis=2, keepdims=True), 2)
        return 1 + np.minimum((own < there).sum(axis=2), (theirs < back).sum(axis=2))

    spans = blocks.spans(len(sample), len(sample) // 20)
    needed = np.concatenate(list(_on_threads(probes_to_meet, spans)))
    ks = range(1, needed.shape[1] + 1)
    return max(int(np.quantile(needed[:, :k], AIMED_RECALL, method="higher")) for k in ks)


def _search_cells(vectors: np.ndarray, index: faiss.Index, probes: int, k: int) -> Matches:
    if isinstance(index, faiss.IndexHNSW):
        index.hnsw.efSearch = 2 * probes + 16
    spans = blocks.spans(len(vectors), len(vectors) // QUERIES_AT_ONCE)
    visits = np.concatenate(
        list(_on_threads(lambda span: index.assign(vectors[span], probes).astype(np.int32), spans))
    )
    members, visitors = _by_cell(visits[:, :1], index.ntotal), _by_cell(visits[:, 1:], index.ntotal)
    del visits
    # A cell's own members come first: they set floors that few visitors will beat.
    tasks = [
        (rows[span], cell[part], groups is members)
        for groups in (members, visitors)
        for rows, cell in zip(groups, members, strict=True)
        if len(rows) and len(cell)
        for span in blocks.spans(len(rows), 1 + len(rows) // QUERIES_AT_ONCE)
        for part in blocks.spans(len(cell), 1 + len(cell) // (2 * LARGEST_CELL))
    ]
    best, floors = ranking.empty(len(vectors), k), np.zeros(len(vectors), np.float32)

    def compare(task: tuple[np.ndarray, np.ndarray, bool]) -> tuple[np.ndarray, np.ndarray]:
        rows, cell, are_members = task
        distances = faiss.pairwise_distances(vectors.take(rows, 0), vectors.take(cell, 0))
        # Floors only rise, so one that is out of date lets through more, never less.
        cell_floors = floors[cell] + np.float32(2 * are_members)  # members meet twice anyway
        gainers, matches, scores = _above_floors(distances, rows, cell, floors[rows], cell_floors)
        return gainers, ranking.keys_of(scores, matches)

    results = track(_on_threads(compare, tasks), "Searching", len(tasks))
    sizes = [len(rows) * len(cell) for rows, cell, _ in tasks]
    for gainers, keys in blocks.announced(results, sizes, "Searching the embeddings"):
        ranking.merge(best, gainers, keys)
        floors[gainers] = ranking.scores_of(best[gainers, 0])
    matches = ranking.to_matches(best)
    if len(short := np.flatnonzero(matches.rows[:, -1] < 0)):
        matches.rows[short], matches.similarities[short] = _exact(vectors, short, k)
    return matches


def _by_cell(visits: np.ndarray, n_cells: int) -> list[np.ndarray]:
    """For each cell, the rows that list it."""
    starts = (np.arange(len(visits) + 1) * visits.shape[1]).astype(np.min_scalar_type(~visits.size))
    marks = np.ones(visits.size, np.bool_), visits.ravel(), starts
    by_cell = csr_array(marks, (len(visits), n_cells)).tocsc()
    return np.split(by_cell.indices.astype(np.int32, copy=False), by_cell.indptr[1:-1])


@njit(cache=True, nogil=True)
def _above_floors(
    distances: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    row_floors: np.ndarray,
    column_floors: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Who gains which match, at what cosine. Most rows gain nothing, which one SIMD pass shows."""
    gainers = np.empty(2 * distances.size + 1, np.int32)
    matches = np.empty(2 * distances.size + 1, np.int32)
    scores = np.empty(2 * distances.size + 1, np.float32)
    n = 0
    for i in range(len(rows)):
        gains, floor = False, row_floors[i]
        for j in range(len(columns)):
            cosine = np.float32(1) - np.float32(0.5) * distances[i, j]
            gains |= (cosine >= floor) | (cosine >= column_floors[j])
        if not gains:
            continue
        for j in range(len(columns)):
            cosine = np.float32(1) - np.float32(0.5) * distances[i, j]
            if cosine >= floor and rows[i] != columns[j]:
                gainers[n], matches[n], scores[n] = rows[i], columns[j], cosine
                n += 1
            if cosine >= column_floors[j] and rows[i] != columns[j]:
                gainers[n], matches[n], scores[n] = columns[j], rows[i], cosine
                n += 1
    return gainers[:n], matches[:n], scores[:n]
