"""Score sparse rows against a group of queries at once.

The group is laid out as a dense panel, with a line for each of its terms and a lane for each
query. One pass over a sparse row then gives its product with all of them, in about the time that
one product would take. Terms are added in order, so a pair scores the same either way round.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import simd
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.ranking import floor_of, insert, key_of
from textwake.analysis.simd import LANES

ROWS_AHEAD, ENTRIES_AHEAD = 4, 128  # fetched early: enough for most abstracts
ENTRIES_IN_LINE = simd.CACHE_LINE // 4


class Block(NamedTuple):
    """Consecutive rows of a sparse matrix. numba would check signed indices for being negative."""

    first: int  # the number of its first row in the whole matrix
    n_terms: int
    starts: np.ndarray  # uint64
    terms: np.ndarray  # uint32
    weights: np.ndarray  # float32

    @staticmethod
    def of(matrix: csr_array, span: slice = slice(None)) -> "Block":
        """A view of the rows. Slicing the matrix would copy them."""
        first, stop, _ = span.indices(matrix.shape[0])
        starts = matrix.indptr[first : stop + 1].astype(np.uint64)
        entries = slice(starts[0], starts[-1])
        terms = matrix.indices[entries].astype(np.int32, copy=False).view(np.uint32)
        weights = matrix.data[entries].astype(np.float32, copy=False)
        return Block(first, matrix.shape[1], starts - starts[0], terms, weights)


@kernel()
def empty_panel(block: Block, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each term's line, and a panel of zeros. The terms that none of the rows has share line 0."""
    lines, n_lines = np.zeros(block.n_terms, np.uint32), 1
    for row in rows:
        for entry in range(block.starts[row], block.starts[row + 1]):
            if lines[block.terms[entry]] == 0:
                lines[block.terms[entry]] = n_lines
                n_lines += 1
    return lines, simd.zeros(n_lines, np.float32)


@kernel()
def spread(group: Block) -> tuple[np.ndarray, np.ndarray]:
    """Each term's line, and the panel with a row of the group in each lane."""
    lanes = np.arange(len(group.starts) - 1)
    lines, panel = empty_panel(group, lanes)
    for lane in lanes:
        add_to_lane(group, lane, lines, panel, lane)
    return lines, panel


@kernel(inline="always")
def add_to_lane(block: Block, row: int, lines: np.ndarray, panel: np.ndarray, lane: int) -> None:
    for entry in range(block.starts[row], block.starts[row + 1]):
        panel[lines[block.terms[entry]], np.uint64(lane)] += block.weights[entry]


@kernel(inline="always")
def fetch_ahead(starts: np.ndarray, entries: np.ndarray, rows: np.ndarray, place: int) -> None:
    """Waiting for a row to come from memory would take as long as scoring it."""
    simd.prefetch(starts, rows[min(place + 2 * ROWS_AHEAD, len(rows) - 1)])
    coming = np.int64(starts[rows[min(place + ROWS_AHEAD, len(rows) - 1)]])
    for offset in range(0, ENTRIES_AHEAD, ENTRIES_IN_LINE):
        simd.prefetch(entries, coming + offset)


@kernel(inline="always")
def products(
    block: Block, rows: np.ndarray, place: int, lines: np.ndarray, panel: np.ndarray
) -> simd.Vector:
    """Row `rows[place]` times each lane."""
    fetch_ahead(block.starts, block.terms, rows, place)
    fetch_ahead(block.starts, block.weights, rows, place)
    total = simd.repeat(np.float32(0))
    for entry in range(block.starts[rows[place]], block.starts[rows[place] + 1]):
        line = simd.load(panel, lines[block.terms[entry]])
        total = simd.add_product(total, simd.repeat(block.weights[entry]), line)
    return total


@kernel()
def compare(
    lines: np.ndarray,
    panel: np.ndarray,
    rows: np.ndarray,
    limits: np.ndarray,
    best: np.ndarray,
    sources: Block,
    candidates: np.ndarray,
    source_best: np.ndarray,
) -> None:
    """Offer the candidates to the group's shortlists, and the group to `source_best` if it has any.

    The group's queries are `rows` of the whole matrix. Each meets the other rows below its limit.
    """
    scores = np.empty(LANES, np.float32)
    floors = np.full(LANES, np.inf, np.float32)
    for lane in range(len(rows)):
        floors[lane] = floor_of(best[lane, 0])
    for place in range(len(candidates)):
        total = products(sources, candidates, place, lines, panel)
        simd.store(scores, 0, total)
        candidate = np.int64(candidates[place])
        source = sources.first + candidate
        gainers = simd.at_least(total, simd.load(floors, 0))
        while gainers:
            lane = simd.lowest_bit(gainers)
            gainers &= gainers - 1
            if source < limits[lane] and source != rows[lane]:
                insert(best, lane, key_of(scores[lane], source))
                floors[lane] = floor_of(best[lane, 0])
        if len(source_best):
            gains = simd.at_least(total, simd.repeat(floor_of(source_best[candidate, 0])))
            while gains:
                lane = simd.lowest_bit(gains)
                gains &= gains - 1
                if source < limits[lane]:
                    insert(source_best, candidate, key_of(scores[lane], rows[lane]))
