"""Keep each document's best matches while scores stream past.

A match is one int64 key: the bits of its positive score, then the complement of its row. Keys
order as the scores do, and of equal scores the lower row wins, whichever was offered first.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

LOW_BITS = 0xFFFFFFFF
NO_MATCH = LOW_BITS  # the highest key with a score of zero
CLOSED = 0x7F000000 << 32  # a floor that no score reaches


class Matches(NamedTuple):
    """A row for each document, best first. Past its last match come -1 and 0."""

    rows: np.ndarray  # int32
    similarities: np.ndarray  # float32


def shortlists(floors: np.ndarray, k: int) -> np.ndarray:
    """A row for each floor: `k` keys in rising order, all at the floor, then one above all."""
    best = np.empty((len(floors), k + 1), np.int64)
    best[:] = floors[:, None]
    best[:, k] = np.iinfo(np.int64).max
    return best


def empty(n: int, k: int) -> np.ndarray:
    return shortlists(np.full(n, NO_MATCH), k)


def keys_of(scores: np.ndarray, matches: np.ndarray) -> np.ndarray:
    return scores.view(np.int32).astype(np.int64) << 32 | (LOW_BITS - matches.astype(np.int64))


def scores_of(keys: np.ndarray) -> np.ndarray:
    scores = np.empty(keys.shape, np.int32)
    return np.right_shift(keys, 32, out=scores, casting="unsafe").view(np.float32)


def above(best: np.ndarray, floors: np.ndarray, first: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and keys of the matches that shortlists have gained since they were made."""
    gained = best[:, :-1] > floors[:, None]
    rows = np.repeat(np.arange(first, first + len(best), dtype=np.int32), gained.sum(axis=1))
    return rows, best[:, :-1][gained]


def to_matches(best: np.ndarray) -> Matches:
    keys = best[:, -2::-1]
    rows = keys.astype(np.int32)
    np.invert(rows, out=rows)
    rows[keys <= NO_MATCH] = -1
    return Matches(rows, scores_of(keys))


@njit(cache=True, nogil=True)
def insert(best: np.ndarray, row: np.int64, key: np.int64) -> None:
    """Shifting the whole row without branches compiles to a few SIMD steps, and beats a heap."""
    for place in range(best.shape[1] - 1):
        lower, upper = best[row, place], best[row, place + 1]
        capped = upper if upper < key else key
        best[row, place] = lower if lower > capped else capped


@njit(cache=True, nogil=True)
def merge(best: np.ndarray, rows: np.ndarray, keys: np.ndarray) -> None:
    """Add matches, except those that a row holds already."""
    for i in range(len(rows)):
        row, key = np.int64(rows[i]), keys[i]
        if key > best[row, 0]:
            held = False
            for place in range(best.shape[1] - 1):
                other = best[row, place]
                held |= ((other ^ key) & LOW_BITS == 0) & (other > NO_MATCH)
            if not held:
                insert(best, row, key)
