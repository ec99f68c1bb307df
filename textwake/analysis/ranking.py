"""Keep each document's best matches while scores stream past.

A match is one int64 key: the bits of its score, then the complement of its row number. Keys
order as the scores do, and of equal scores the earlier document wins, whichever came first.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

LOW_BITS = 0xFFFFFFFF
# The key of a score of zero, which no match of that score beats.
NO_MATCH = LOW_BITS


class Matches(NamedTuple):
    """A row for each document, best first. Past its last match come -1 and 0."""

    rows: np.ndarray  # int32
    similarities: np.ndarray  # float32


def shortlists(floors: np.ndarray, k: int) -> np.ndarray:
    """A row for each floor: `k` keys in rising order, all at the floor, then one that none beats."""
    best = np.empty((len(floors), k + 1), np.int64)
    best[:] = floors[:, None]
    best[:, k] = np.iinfo(np.int64).max
    return best


def empty(n: int, k: int) -> np.ndarray:
    return shortlists(np.full(n, NO_MATCH), k)


def lowest_scores(best: np.ndarray) -> np.ndarray:
    return (best[:, 0] >> 32).astype(np.int32).view(np.float32)


def to_matches(best: np.ndarray) -> Matches:
    keys = best[:, -2::-1]
    scores = (keys >> 32).astype(np.int32).view(np.float32)
    return Matches(np.where(keys > NO_MATCH, ~keys.astype(np.int32), -1), scores)


@njit(cache=True, nogil=True)
def offer(best: np.ndarray, row: int, score: np.float32, match: int) -> np.float32:
    """Add a match to a row if it beats the lowest there. Returns the score that is now lowest.

    Shifting the whole row without branches compiles to a few SIMD steps, which beats a heap.
    """
    key = np.int64(np.float32(score).view(np.int32)) << 32 | (LOW_BITS - match)
    if key > best[row, 0]:
        for place in range(best.shape[1] - 1):
            best[row, place] = max(best[row, place], min(best[row, place + 1], key))
    return np.int32(best[row, 0] >> 32).view(np.float32)
