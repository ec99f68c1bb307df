"""Compare unit vectors with the members of the cells that they visit: the dense search's tasks.

The vectors are rounded to 16-bit whole numbers, which moves a cosine by about 0.00001. A processor
multiplies those twice as fast as floats, and their sums do not depend on the order of adding.
"""

from typing import NamedTuple

import numpy as np

from textwake.analysis import simd
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors import ranking
from textwake.analysis.neighbors.ranking import floor_of, insert, key_of
from textwake.analysis.simd import LANES

UNIT = 32_767  # what 1 is rounded to
ROWS_AT_ONCE = 128  # so that they and their cosines are still in cache when they are read
ROWS_TOGETHER = 4  # that share each load of a panel's line


class Block(NamedTuple):
    rows: np.ndarray  # the vectors' numbers in the whole search
    vectors: np.ndarray


class ByCell(NamedTuple):
    """Cell `c` has the places `places[starts[c] : starts[c + 1]]` of a block."""

    starts: np.ndarray
    places: np.ndarray

    @staticmethod
    def of(cells: np.ndarray, places: np.ndarray, n_cells: int) -> "ByCell":
        starts = np.append(0, np.bincount(cells, minlength=n_cells).cumsum())
        return ByCell(starts, places[np.argsort(cells, kind="stable")].astype(np.int32))

    def cut(self, cells: slice) -> "ByCell":
        starts = self.starts[cells.start : cells.stop + 1]
        return ByCell(starts - starts[0], self.places[starts[0] : starts[-1]])


def detours(vectors: np.ndarray, centroids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each vector's own cell, and how much lower its cosine with each cell's centroid is."""
    cosines = _cosines(vectors, np.arange(len(vectors), dtype=np.int32), _panels(centroids))
    cosines = cosines[: len(vectors), : len(centroids)]
    return cosines.argmax(axis=1), cosines.max(axis=1, keepdims=True) - cosines


def assign(block: Block, centroids: np.ndarray, margin: float) -> tuple[np.ndarray, ByCell]:
    """Each vector's own cell, and the vectors that visit each cell: others within the margin."""
    panels, n_cells = _panels(centroids), len(centroids)
    places = np.arange(len(block.rows), dtype=np.int32)
    found = [
        _visits(_cosines(block.vectors, some, panels), some, n_cells, np.float32(margin))
        for some in np.split(places, range(ROWS_AT_ONCE, len(places), ROWS_AT_ONCE))
    ]
    homes, cells, visitors = map(np.concatenate, zip(*found, strict=True))
    return homes, ByCell.of(cells.astype(np.min_scalar_type(n_cells)), visitors, n_cells)


def compare(
    visitors: Block,
    members: Block,
    visits: ByCell,
    member_starts: np.ndarray,
    visitor_floors: np.ndarray,
    member_floors: np.ndarray,
    k: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The rows and keys of the matches that beat their floors, at most `k` for a row and side.

    The members are in order of cell, and `member_starts` has where each cell's begin.
    """
    visitor_best = ranking.shortlists(visitor_floors, k)
    member_best = ranking.shortlists(member_floors, k)
    for cell in np.flatnonzero(np.diff(visits.starts) * np.diff(member_starts)):
        places = visits.places[visits.starts[cell] : visits.starts[cell + 1]]
        own = slice(member_starts[cell], member_starts[cell + 1])
        panels = _panels(members.vectors[own])
        _meet(visitors, places, visitor_best, panels, members.rows[own], member_best[own])
    visitor_places, visitor_keys = ranking.above(visitor_best, visitor_floors, 0)
    member_places, member_keys = ranking.above(member_best, member_floors, 0)
    rows = np.append(visitors.rows[visitor_places], members.rows[member_places])
    return rows, np.append(visitor_keys, member_keys)


@kernel()
def _meet(
    visitors: Block,
    places: np.ndarray,
    visitor_best: np.ndarray,
    panels: np.ndarray,
    member_rows: np.ndarray,
    member_best: np.ndarray,
) -> None:
    """Offer each pair of a visitor and a member to both. Nearly all are below both floors."""
    member_floors = np.full(len(panels) * LANES, np.inf, np.float32)
    for member in range(len(member_rows)):
        member_floors[member] = floor_of(member_best[member, 0])
    for first in range(0, len(places), ROWS_AT_ONCE):
        some = places[first : first + ROWS_AT_ONCE]
        for place in some:
            simd.prefetch(visitor_best, place * visitor_best.shape[1])
        cosines = _cosines(visitors.vectors, some, panels)
        for i in range(len(some)):
            place, row = np.int64(some[i]), visitors.rows[some[i]]
            for panel in range(len(panels)):
                run = simd.load(cosines, i * len(panels) + panel)
                gains = simd.at_least(run, simd.repeat(floor_of(visitor_best[place, 0])))
                while gains:
                    member = panel * LANES + simd.lowest_bit(gains)
                    gains &= gains - 1
                    if row != member_rows[member]:
                        insert(visitor_best, place, key_of(cosines[i, member], member_rows[member]))
                gainers = simd.at_least(run, simd.load(member_floors, panel))
                while gainers:
                    member = panel * LANES + simd.lowest_bit(gainers)
                    gainers &= gainers - 1
                    insert(member_best, member, key_of(cosines[i, member], row))
                    member_floors[member] = floor_of(member_best[member, 0])


@kernel()
def _visits(cosines: np.ndarray, places: np.ndarray, n_cells: int, margin: np.float32) -> tuple:
    """Each place's own cell; then the cell and the place of each visit."""
    homes, n = np.empty(len(places), np.int32), 0
    cells, visitors = np.empty((2, len(places) * n_cells), np.int32)
    for i, place in enumerate(places):
        home, highest = 0, cosines[i, 0]
        for cell in range(n_cells):
            if cosines[i, cell] > highest:
                home, highest = cell, cosines[i, cell]
        homes[i] = home
        for cell in range(n_cells):
            if highest - cosines[i, cell] <= margin and cell != home:
                cells[n], visitors[n] = cell, place
                n += 1
    return homes, cells[:n].copy(), visitors[:n].copy()


@kernel()
def _cosines(vectors: np.ndarray, places: np.ndarray, panels: np.ndarray) -> np.ndarray:
    """The vectors at these places times each lane of the panels. Rows of zeros may follow."""
    rows = _rounded(vectors, places)
    cosines = np.empty((len(rows), len(panels) * LANES), np.float32)
    scale = simd.repeat(np.float32(1 / UNIT**2))
    for panel in range(len(panels)):
        for i in range(0, len(rows), ROWS_TOGETHER):
            a = b = c = d = simd.repeat(np.int32(0))
            for pair in range(rows.shape[1]):
                line = simd.load(panels, panel * rows.shape[1] + pair)
                a = simd.add_pair_products(a, line, simd.repeat(rows[i, pair]))
                b = simd.add_pair_products(b, line, simd.repeat(rows[i + 1, pair]))
                c = simd.add_pair_products(c, line, simd.repeat(rows[i + 2, pair]))
                d = simd.add_pair_products(d, line, simd.repeat(rows[i + 3, pair]))
            simd.store(cosines, i * len(panels) + panel, simd.scaled(a, scale))
            simd.store(cosines, (i + 1) * len(panels) + panel, simd.scaled(b, scale))
            simd.store(cosines, (i + 2) * len(panels) + panel, simd.scaled(c, scale))
            simd.store(cosines, (i + 3) * len(panels) + panel, simd.scaled(d, scale))
    return cosines


@kernel()
def _panels(vectors: np.ndarray) -> np.ndarray:
    """A panel has a lane for each of `LANES` vectors, and a line for each pair of dimensions."""
    n_panels, n_pairs = -(-len(vectors) // LANES), -(-vectors.shape[1] // 2)
    panels = simd.zeros(n_panels * n_pairs, np.int32).reshape(n_panels, n_pairs, LANES)
    places = np.arange(len(vectors)).astype(np.int32)
    for panel in range(n_panels):
        rows = _rounded(vectors, places[panel * LANES : (panel + 1) * LANES])
        for pair in range(n_pairs):
            for lane in range(len(rows)):
                panels[panel, pair, lane] = rows[lane, pair]
    return panels


@kernel()
def _rounded(vectors: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Each pair of dimensions as one int32, in rows that are filled up to `ROWS_TOGETHER`."""
    dimensions = vectors.shape[1]
    n_rows = -(-len(places) // ROWS_TOGETHER) * ROWS_TOGETHER
    rows = np.zeros((n_rows, dimensions + dimensions % 2), np.int16)
    for i, place in enumerate(places):
        coming = np.int64(places[min(i + ROWS_TOGETHER, len(places) - 1)])
        for dimension in range(0, dimensions, simd.CACHE_LINE // vectors.itemsize):
            simd.prefetch(vectors, coming * dimensions + dimension)
        for dimension in range(dimensions):
            rows[i, dimension] = np.int32(np.rint(vectors[place, dimension] * np.float32(UNIT)))
    return rows.view(np.int32)
