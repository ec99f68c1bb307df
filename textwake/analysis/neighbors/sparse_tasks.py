"""The tasks of the sparse search, for a thread or a cluster. Each takes its queries in groups."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis.neighbors import candidates, ranking
from textwake.analysis.neighbors.candidates import Index
from textwake.analysis.neighbors.sparse_kernel import Block, compare, spread
from textwake.analysis.simd import LANES

SPARES = 3  # kept by the screening besides `k`: for the query itself, and for its rounding
# A query names twice `k` rows, and this many times the root of `k` times its sources. More names
# allow a higher cutoff, which saves in proportion to the sources.
NAMES = 1 / 20


def search(
    queries: csr_array,
    rows: np.ndarray,
    limits: np.ndarray,
    sources: list[Block],
    indexes: list[Index],
    cutoff: float | None,
    k: int,
) -> np.ndarray:
    """The shortlists of the queries, which are `rows` of the whole matrix. No cutoff is exact."""
    best, nobody = ranking.empty(len(rows), k), ranking.empty(0, k)
    for span, group in _groups(queries):
        lines, panel = spread(group)
        reaches = _reaches(limits[span], sources)
        if cutoff is None:
            met = [np.arange(reach.max(), dtype=np.uint32) for reach in reaches]
        else:
            met = _likely(group, lines, panel, indexes[: len(reaches)], reaches, cutoff, k)
        for block, block_rows in zip(sources, met, strict=False):
            compare(lines, panel, rows[span], limits[span], best[span], block, block_rows, nobody)
    return best


def search_both_ways(
    queries: csr_array, rows: np.ndarray, sources: list[Block], floors: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """Score consecutive `rows` with all before them. Return the rows and keys above the floors."""
    best = ranking.shortlists(floors, k)
    for span, group in _groups(queries):
        panel, own = spread(group), rows[span]
        for block, reach in zip(sources, _reaches(own, sources), strict=False):
            met = np.arange(reach.max(), dtype=np.uint32)
            compare(*panel, own, own, best[own[0] :], block, met, best[block.first :])
    return ranking.above(best, floors, 0)


def _groups(queries: csr_array) -> Iterator[tuple[slice, Block]]:
    for start in range(0, queries.shape[0], LANES):
        span = slice(start, start + LANES)
        yield span, Block.of(queries, span)


def _reaches(limits: np.ndarray, sources: list[Block]) -> np.ndarray:
    """For each block up to the last that is reached, how many of its rows are below each limit."""
    firsts, sizes = np.array([(block.first, len(block.starts) - 1) for block in sources]).T
    reaches = np.minimum(np.maximum(limits - firsts[:, None], 0), sizes[:, None])
    return reaches[firsts < limits.max()]


def _likely(
    group: Block,
    lines: np.ndarray,
    panel: np.ndarray,
    indexes: list[Index],
    reaches: np.ndarray,
    cutoff: float,
    k: int,
) -> list[np.ndarray]:
    """The rows of each block that are named, and pass the screening for some query."""
    limits = reaches.sum(axis=0)
    quotas = (2 * k + NAMES * np.sqrt(k * limits)) * reaches / limits
    levels = candidates.levels_of(panel)
    highest = np.zeros((candidates.SCREEN_STRIPES, LANES), np.uint16)
    screened = []
    for index, reach, quota in zip(indexes, reaches, quotas.clip(k).astype(int), strict=True):
        rows = candidates.name(group, index, reach, quota, cutoff)
        products = candidates.screen(lines, levels, index, rows, reach)
        candidates.raise_stripes(highest, products)
        screened.append((rows, products))
    least = candidates.nth_products(highest, k + SPARES)
    return [candidates.reaching(rows, products, least) for rows, products in screened]
