"""Nearest neighbors by the cosine of float32 sparse unit rows with no negative weights.

Queries are scored in groups. In a small collection, each group meets every row. In a large one,
each query names its likely neighbors, and the group meets those that any of its members named.
Groups are made of rows that are alike, so a member finds among the others' candidates most of what
its own estimates missed. The estimates are made as rough as a sample's recall allows.

The groups do not depend on the machine, so the result is the same on any threads or cluster.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.neighbors import candidates, grouping, ranking, recall, sparse_tasks
from textwake.analysis.neighbors.ranking import Matches
from textwake.analysis.neighbors.sparse_kernel import Block
from textwake.analysis.neighbors.workers import Workers, available
from textwake.analysis.simd import LANES
from textwake.messages import track

EXACT_UP_TO = 50_000  # about where the estimates start to save more than they cost
BLOCK_ROWS = 1 << 18  # a query's estimates for a block stay in the processor's cache
SHORTEST_BLOCK = 1 << 15  # shorter ones cost more to visit than they save
BLOCK_ENTRIES = 30_000_000  # so that a block of books is no larger than a block of abstracts
TASKS_PER_THREAD, MOST_GROUPS_IN_TASK = 8, 64  # so that no thread waits long for the last task
# In typical weights. Above the first, little is saved; below the second, exact is as quick.
HIGHEST_CUTOFF, LOWEST_CUTOFF = 2.4, 0.7
# Misses grow about as this power of the cutoff, which foretells the next one to try.
MISSES_POWER, STEPS = 3, (0.7, 0.95)
CHECKED_IN_GROUP = 16  # the sample is a few members each of many groups


def nearest(matrix: csr_array, k: int) -> tuple[Matches, dict[str, Any]]:
    """Each row's `k` best matches among the other rows, and how they were found.

    A score of zero is no match, and of equal scores the lower row wins.
    """
    n = matrix.shape[0]
    with available() as workers:
        search = _Search(matrix, np.full(n, n), k, workers)
        if n > EXACT_UP_TO and (found := search.approximate(both_ways=True)):
            return found
        return search.every_pair(), recall.exact()


def nearest_earlier(
    matrix: csr_array, n_earlier: np.ndarray, k: int
) -> tuple[Matches, dict[str, Any]]:
    """The same among the first `n_earlier[i] <= i` rows."""
    with available() as workers:
        search = _Search(matrix, n_earlier, k, workers)
        if matrix.shape[0] > EXACT_UP_TO and (found := search.approximate(both_ways=False)):
            return found
        return ranking.to_matches(search.for_all(search.queries, None)), recall.exact()


class _Search:
    """Row `i` is to be matched among the first `limits[i]` rows."""

    def __init__(self, matrix: csr_array, limits: np.ndarray, k: int, workers: Workers) -> None:
        self.matrix = matrix if matrix.has_sorted_indices else matrix.sorted_indices()
        self.limits, self.k, self.workers = limits.astype(np.int64), k, workers
        self.queries = np.flatnonzero((limits > 0) & (np.diff(matrix.indptr) > 0))
        self.blocks = [Block.of(self.matrix, span) for span in _spans(matrix, limits[self.queries])]
        self.sources = [workers.share(block) for block in self.blocks]
        self.indexes: list[Any] = []

    def every_pair(self) -> Matches:
        """Each pair is scored once, for both rows. Floors save work, and change no result."""
        best = ranking.empty(self.matrix.shape[0], self.k)
        parts = self._parts(np.arange(len(best)))

        def tasks() -> Iterator[tuple]:
            for rows in parts:
                floors = best[: rows[-1] + 1, 0].copy()
                yield self.matrix[rows], rows, self.sources, floors, self.k

        results = self.workers.map(sparse_tasks.search_both_ways, tasks())
        for gainers, keys in _shown(results, [int(rows.sum()) for rows in parts]):
            ranking.merge(best, gainers, keys)
        return ranking.to_matches(best)

    def approximate(self, both_ways: bool) -> tuple[Matches, dict[str, Any]] | None:
        """None if no cutoff reaches the recall."""
        if len(self.queries) <= recall.SAMPLE:
            return None
        indexes = blocks.on_threads(candidates.index, self.blocks)
        self.indexes = [self.workers.share(index) for index in indexes]
        queries = self._grouped()
        groups = queries[: len(queries) // LANES * LANES].reshape(-1, LANES)
        sampled = groups[:: max(1, len(groups) * CHECKED_IN_GROUP // recall.SAMPLE)].ravel()
        checked = np.arange(0, len(sampled), LANES // CHECKED_IN_GROUP)
        sample = sampled[checked]
        truth = self._shortlists(sample, None)

        def recall_of(found: np.ndarray) -> float:
            return recall.lowest(*(ranking.to_matches(b).similarities for b in (found, truth)))

        # Reciprocating adds the margin for the sample's error that the other search must leave.
        aim = recall.PROMISED if both_ways else recall.LEAST
        typical_weight = np.sqrt(self.matrix.shape[0] / self.matrix.nnz)
        cutoff = HIGHEST_CUTOFF * typical_weight
        while (reached := recall_of(self._shortlists(sampled, cutoff)[checked])) < aim:
            cutoff *= np.clip(((1 - aim) / (1 - reached)) ** (1 / MISSES_POWER), *STEPS)
            if cutoff < LOWEST_CUTOFF * typical_weight:
                return None
        best = self.for_all(queries, cutoff)
        self.indexes = []
        short = queries[best[queries, 0] == ranking.NO_MATCH]
        best[short] = self._shortlists(short, None)
        if both_ways:
            ranking.reciprocate(best)
        return ranking.to_matches(best), recall.approximate(recall_of(best[sample]), sample)

    def for_all(self, queries: np.ndarray, cutoff: float | None) -> np.ndarray:
        """A shortlist for every row, of which only the queries' are filled."""
        best = ranking.empty(self.matrix.shape[0], self.k)
        parts = self._parts(queries)
        results = _shown(self._run(parts, cutoff), [len(rows) for rows in parts])
        for rows, found in zip(parts, results, strict=True):
            best[rows] = found
        return best

    def _shortlists(self, queries: np.ndarray, cutoff: float | None) -> np.ndarray:
        return np.concatenate([ranking.empty(0, self.k), *self._run(self._parts(queries), cutoff)])

    def _run(self, parts: list[np.ndarray], cutoff: float | None) -> Iterator[np.ndarray]:
        """With no cutoff, the search is exact."""
        settings = self.sources, self.indexes, cutoff, self.k
        tasks = ((self.matrix[rows], rows, self.limits[rows], *settings) for rows in parts)
        return self.workers.map(sparse_tasks.search, tasks)

    def _grouped(self) -> np.ndarray:
        """The queries in order of likeness. Those with far fewer rows to search are kept apart."""
        queries = np.random.default_rng(0).permutation(self.queries)
        scales = np.log2(self.limits[queries]).astype(int)
        whole = Block.of(self.matrix)
        ordered = [grouping.order(whole, queries[scales == scale]) for scale in np.unique(scales)]
        return np.concatenate(ordered)

    def _parts(self, queries: np.ndarray) -> list[np.ndarray]:
        """The queries of each task, in whole groups."""
        n_groups = len(queries) // (LANES * TASKS_PER_THREAD * self.workers.threads)
        size = LANES * min(max(n_groups, 1), MOST_GROUPS_IN_TASK)
        return [queries[start : start + size] for start in range(0, len(queries), size)]


def _spans(matrix: csr_array, limits: np.ndarray) -> list[slice]:
    """The blocks. All of a block's postings are read, so short limits call for short ones first."""
    n = matrix.shape[0]
    longest = -(-n // (1 + max(n // BLOCK_ROWS, matrix.nnz // BLOCK_ENTRIES)))
    edges = [0, min(max(SHORTEST_BLOCK, int(limits.min(initial=n))), longest)]
    while edges[-1] < n:
        edges.append(min(edges[-1] + min(edges[-1], longest), n))
    return [slice(*ends) for ends in pairwise(edges)]


def _shown(results: Iterator[Any], sizes: list[int]) -> Iterator[Any]:
    doing = "Comparing documents"
    return blocks.announced(track(results, doing, len(sizes)), sizes, doing)
