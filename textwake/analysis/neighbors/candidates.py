"""Find the few sparse rows that are worth scoring exactly for a group of queries, in two steps.

Most of the multiplications in a sparse product are of a light weight by a light weight, and say
little about which pairs are close. So each query first names the rows with the highest estimates,
which leave those out: a term's postings are in order of weight, and are read down to a cutoff.
Then the whole group screens all the rows that were named, with every term, but in whole numbers.
"""

from typing import Any, NamedTuple

import numpy as np

from textwake.analysis import simd
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.sparse_kernel import Block, fetch_ahead
from textwake.analysis.simd import LANES
from textwake.errors import TextwakeError

# A weight is rounded to a byte, its level. Rounding may lengthen a row, so 1 is less than 255
# levels: then the product of two rows fits 16 bits, and its upper byte is an estimate.
TOP_LEVEL, BYTE = 240, 8
NUMBER_BITS = 24  # for a term, or a row of a block, below its level
NUMBER_MASK = (1 << NUMBER_BITS) - 1
RUN = 8  # postings read for each test of the cutoff
TERMS_AHEAD, POSTINGS_AHEAD = np.uint64(2), 128  # fetched early from memory
# The nth highest of many values is taken from the highest in each of so many stripes. That runs as
# SIMD, and is only a little too low while there are several times more stripes than n.
ESTIMATE_STRIPES, SCREEN_STRIPES = 32 * LANES, 512


class Index(NamedTuple):
    """A block's entries in whole numbers, both by row and by term."""

    starts: np.ndarray
    entries: np.ndarray  # each row's levels and terms
    term_starts: np.ndarray
    postings: np.ndarray  # each term's levels and rows, the heaviest first


def index(block: Block) -> Index:
    if block.n_terms > NUMBER_MASK:
        raise TextwakeError(
            f"The collection has over {NUMBER_MASK:,} terms, too many to search: split it."
        )
    entries, keys = _pack(block)
    keys.sort()
    term_starts = np.searchsorted(keys, np.arange(block.n_terms + 1) << 32).astype(np.uint32)
    postings = keys.astype(np.uint32)
    return Index(block.starts, entries, term_starts, np.invert(postings, out=postings))


@kernel()
def _pack(block: Block) -> tuple[np.ndarray, np.ndarray]:
    """The entries, and for each a key: its term above the complement of its posting."""
    entries, keys = np.empty(len(block.terms), np.uint32), np.empty(len(block.terms), np.int64)
    for row in range(len(block.starts) - 1):
        for entry in range(block.starts[row], block.starts[row + 1]):
            term, level = np.int64(block.terms[entry]), _level(block.weights[entry]) << NUMBER_BITS
            entries[entry] = level | term
            keys[entry] = term << 32 | np.uint32(~(level | row))
    return entries, keys


@kernel()
def name(
    group: Block, index: Index, limits: np.ndarray, quotas: np.ndarray, cutoff: float
) -> np.ndarray:
    """The rows that any query names, in order. Each names about its quota, below its limit."""
    n_rows = len(index.starts) - 1
    estimates = simd.zeros(_whole_stripes(n_rows), np.uint8)
    is_named = np.zeros(len(estimates), np.int64)  # a bit for each row
    for query in range(len(limits)):
        if limits[query] > 0:
            by_row = estimates.reshape(-1)
            _estimate(group, query, index, cutoff, by_row)
            later = by_row[limits[query] :]
            for row in range(len(later)):  # SIMD, as assigning to the slice would not be
                later[row] = 0
            reached = estimates[: _whole_stripes(limits[query])]
            least = simd.repeat(_nth_estimate(reached, quotas[query]))
            for run in range(len(reached)):
                is_named[run] |= simd.at_least(simd.load(reached, run), least)
                simd.store(reached, run, simd.repeat(np.uint8(0)))

    rows, n = np.empty(n_rows, np.uint32), 0
    for run, bits in enumerate(is_named):
        while bits:
            rows[n] = run * LANES + simd.lowest_bit(bits)
            bits &= bits - 1
            n += 1
    return rows[:n]


@kernel(error_model="numpy")
def _estimate(group: Block, query: int, index: Index, cutoff: float, estimates: np.ndarray) -> None:
    """A term counts if a row's weight, times the query's over its typical one, reaches the cutoff.

    So a long query, whose weights are all small, loses no more than a short one.
    """
    start, stop = group.starts[query], group.starts[query + 1]
    least_product = cutoff * TOP_LEVEL**2 / np.sqrt(stop - start)
    postings = index.postings
    for entry in range(start, stop):
        simd.prefetch(postings, index.term_starts[group.terms[entry]])
    for entry in range(start, stop):
        coming = index.term_starts[group.terms[min(entry + TERMS_AHEAD, stop - np.uint64(1))]]
        for offset in range(0, POSTINGS_AHEAD // 2, simd.CACHE_LINE // postings.itemsize):
            simd.prefetch(postings, coming + offset)
        term, level = group.terms[entry], _level(group.weights[entry])
        if level * TOP_LEVEL <= least_product:
            continue
        least = int(least_product / level) << NUMBER_BITS
        first, end = np.int64(index.term_starts[term]), np.int64(index.term_starts[term + 1])
        while first + RUN <= end and postings[np.uint64(first + RUN - 1)] >= least:
            simd.prefetch(postings, first + POSTINGS_AHEAD)
            for offset in range(RUN):
                _add(estimates, level, postings[np.uint64(first + offset)])
            first += RUN
        while first < end and postings[np.uint64(first)] >= least:
            _add(estimates, level, postings[np.uint64(first)])
            first += 1


@kernel(inline="always")
def _add(estimates: np.ndarray, level: int, posting: int) -> None:
    estimates[posting & NUMBER_MASK] += level * (posting >> NUMBER_BITS) >> BYTE


@kernel()
def _nth_estimate(estimates: np.ndarray, n: int) -> np.uint8:
    """A value that at least `n` estimates reach, or 1."""
    highest = np.empty(ESTIMATE_STRIPES, np.uint8)
    length = estimates.size // ESTIMATE_STRIPES
    for stripes in range(ESTIMATE_STRIPES // LANES):
        so_far = simd.repeat(np.uint8(0))
        for step in range(length):
            so_far = simd.maximum(so_far, simd.load(estimates, stripes * length + step))
        simd.store(highest, stripes, so_far)
    nth = np.uint8(0)
    for bit in range(BYTE - 1, -1, -1):
        trial, count = np.uint8(nth | 1 << bit), np.uint16(0)
        for stripe in range(ESTIMATE_STRIPES):
            count = np.uint16(count + (highest[stripe] >= trial))
        if count >= n:
            nth = trial
    return max(nth, np.uint8(1))


@kernel()
def levels_of(panel: np.ndarray) -> np.ndarray:
    levels = simd.zeros(len(panel), np.uint8)
    for line in range(len(panel)):
        for lane in range(LANES):
            levels[line, lane] = _level(panel[line, lane])
    return levels


@kernel()
def screen(
    lines: np.ndarray, levels: np.ndarray, index: Index, rows: np.ndarray, limits: np.ndarray
) -> np.ndarray:
    """Each row's rough product with each lane, or 0 if the row is not below that lane's limit."""
    starts, entries, lowest_limit = index.starts, index.entries, limits.min()
    products = np.empty((len(rows), LANES), np.uint16)
    for place, row in enumerate(rows):
        fetch_ahead(starts, entries, rows, place)
        total = simd.repeat(np.uint16(0))
        for entry in range(starts[row], starts[row + 1]):
            line = simd.load(levels, lines[entries[entry] & NUMBER_MASK])
            level = simd.repeat(np.uint16(entries[entry] >> NUMBER_BITS))
            total = simd.add_product(total, level, line)
        simd.store(products, place, total)
        if row >= lowest_limit:
            for lane in range(len(limits)):
                products[place, lane] *= row < limits[lane]
    return products


@kernel()
def raise_stripes(highest: np.ndarray, products: np.ndarray) -> None:
    for place in range(len(products)):
        stripe = place % SCREEN_STRIPES
        higher = simd.maximum(simd.load(highest, stripe), simd.load(products, place))
        simd.store(highest, stripe, higher)


@kernel()
def nth_products(highest: np.ndarray, n: int) -> np.ndarray:
    """For each lane, a value that at least `n` stripes reach, or 1."""
    nth, trials, counts = np.zeros((3, LANES), np.uint16)
    for bit in range(2 * BYTE - 1, -1, -1):
        for lane in range(LANES):
            trials[lane], counts[lane] = nth[lane] | 1 << bit, 0
        for stripe in range(len(highest)):
            for lane in range(LANES):
                counts[lane] += highest[stripe, lane] >= trials[lane]
        for lane in range(LANES):
            if counts[lane] >= n or trials[lane] == 1:
                nth[lane] = trials[lane]
    return nth


@kernel()
def reaching(rows: np.ndarray, products: np.ndarray, least: np.ndarray) -> np.ndarray:
    """The rows that reach the least product in some lane."""
    kept, n = np.empty_like(rows), 0
    for place, row in enumerate(rows):
        kept[n] = row
        n += simd.at_least(simd.load(products, place), simd.load(least, 0)) != 0
    return kept[:n]


@kernel(inline="always")
def _level(weight: np.float32) -> Any:
    return np.int32(weight * np.float32(TOP_LEVEL) + np.float32(0.5))


@kernel(inline="always")
def _whole_stripes(n_rows: int) -> int:
    """The vectors that hold so many estimates, with all stripes of one length."""
    return -(-n_rows // ESTIMATE_STRIPES) * (ESTIMATE_STRIPES // LANES)
