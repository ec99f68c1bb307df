"""Exact nearest neighbors by the dot product of float32 sparse rows with no negative weights.

The rows are cut into blocks, and a task compares two blocks, so each pair is scored once. A task
is told what its rows' matches must beat. That saves work and never changes the result, which is
therefore the same for any plan of blocks, in any order, on threads or on a cluster.
"""

import time
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from textwake import resources
from textwake.analysis import blocks
from textwake.analysis.neighbors import ranking
from textwake.analysis.neighbors.ranking import Matches
from textwake.analysis.neighbors.sparse_kernel import TILE, WIDEST_HEAD, Block, compare
from textwake.analysis.neighbors.workers import Workers, available
from textwake.messages import counted, say, track

SMALLEST_BLOCK, LARGEST_BLOCK = 1024, 4 * TILE
BLOCK_ENTRIES = 4_000_000  # so that a block of books is no larger than a block of abstracts
TASK_BYTES_PER_ROW, TASK_BYTES_PER_ENTRY = 2000, 30
DENSE_SHARE = 0.07
ANNOUNCED_PAIRS = 5_000_000_000


def nearest(matrix: csr_array, k: int) -> Matches:
    """Each row's `k` best matches among the other rows. The commonest columns should come first.

    A score of zero is no match, and of equal scores the lower row wins.
    """
    return _search(matrix, np.arange(matrix.shape[0]), k, both_ways=True)


def nearest_earlier(matrix: csr_array, n_earlier: np.ndarray, k: int) -> Matches:
    """The same among the first `n_earlier[i] <= i` rows."""
    return _search(matrix, n_earlier, k, both_ways=False)


def plan(matrix: csr_array, threads: int) -> tuple[list[slice], list[tuple[int, int]]]:
    """The blocks, and the pairs of them. Every block has a floor before any is met again."""
    n = matrix.shape[0]
    least = max(n / LARGEST_BLOCK, matrix.nnz / BLOCK_ENTRIES)
    if memory := resources.current().memory:
        as_one_task = n * TASK_BYTES_PER_ROW + matrix.nnz * TASK_BYTES_PER_ENTRY
        least = max(least, as_one_task * resources.current().threads / (memory / 8))
    spans = blocks.spans(n, int(np.ceil(max(least, min(n // SMALLEST_BLOCK, 3 * threads)))))
    pairs = [(a, a - gap) for gap in range(len(spans)) for a in range(gap, len(spans))]
    return spans, pairs


def _search(matrix: csr_array, limits: np.ndarray, k: int, both_ways: bool) -> Matches:
    if not matrix.has_sorted_indices:  # the kernel takes each row's head to come first
        matrix = matrix.sorted_indices()
    best = ranking.empty(matrix.shape[0], k)
    head = _head_width(matrix)
    with available() as workers:
        if limits.sum() >= ANNOUNCED_PAIRS:
            _announce(matrix, int(limits.sum()), head, k, workers)
        spans, pairs = plan(matrix, workers.threads)
        pairs = [(a, b) for a, b in pairs if limits[spans[a]].max() > spans[b].start]
        shared = [workers.share(_block(matrix, span)) for span in spans]

        def tasks() -> Iterator[tuple]:
            for a, b in pairs:
                floors = best[spans[a], 0].copy(), best[spans[b], 0].copy() if both_ways else None
                yield shared[a], shared[b], limits[spans[a]], *floors, head, k

        for rows, keys in track(workers.map(compare, tasks()), "Comparing documents", len(pairs)):
            ranking.merge(best, rows, keys)
    return ranking.to_matches(best)


def _block(matrix: csr_array, span: slice) -> Block:
    """A view of the rows. Slicing the matrix would copy them."""
    starts = matrix.indptr[span.start : span.stop + 1]
    entries = slice(starts[0], starts[-1])
    parts = matrix.data[entries], matrix.indices[entries], starts - starts[0]
    return Block(span.start, matrix.shape[1], *parts)


def _head_width(matrix: csr_array) -> int:
    """The columns that are quicker as dense rows than as postings, in whole SIMD vectors."""
    sample = matrix[:: 1 + matrix.shape[0] // 1000]
    shares = np.bincount(sample.indices)[:WIDEST_HEAD] / sample.shape[0]
    return max(32, 32 * round((shares > DENSE_SHARE).sum() / 32))


def _announce(matrix: csr_array, n_pairs: int, head: int, k: int, workers: Workers) -> None:
    """Say how long the search will take, from the speed of a typical task on a sample."""
    step = -(-matrix.shape[0] // TILE)
    asking, answering = matrix[:: 4 * step], matrix[1::step]
    n, m = asking.shape[0], answering.shape[0]
    both = _block(asking, slice(0, n)), _block(answering, slice(0, m)), np.full(n, m)
    # The sample's few best matches stand in for the floors that the whole collection will give.
    best = ranking.empty(n, max(2, min(k, 3 * k // step)))
    ranking.merge(best, *compare(*both, best[:, 0].copy(), None, head, best.shape[1] - 1))
    started = time.perf_counter()
    compare(*both, best[:, 0].copy(), None, head, k)
    seconds = (time.perf_counter() - started) * n_pairs / (n * m) / workers.threads
    documents = counted(matrix.shape[0], "document")
    say(f"Comparing {documents} exactly: about {blocks.duration(seconds)}.")
