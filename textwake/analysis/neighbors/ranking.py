"""Keep each document's best matches while scores stream past.

A match is one int64 key: the bits of its positive score, then the complement of its row. Keys
order as the scores do, and of equal scores the lower row wins, whichever was offered first.
"""

from typing import NamedTuple

import numpy as np

from textwake.analysis.kernels import kernel

LOW_BITS = 0xFFFFFFFF
NO_MATCH = LOW_BITS  # the highest key with a score of zero
TINY = np.float32(1e-30)  # the lowest floor: a score of zero is no match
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


def scores_of(keys: np.ndarray) -> np.ndarray:
    scores = np.empty(keys.shape, np.int32)
    return np.right_shift(keys, 32, out=scores, casting="unsafe").view(np.float32)


def keys_of(scores: np.ndarray, matches: np.ndarray) -> np.ndarray:
    return scores.view(np.int32).astype(np.int64) << 32 | LOW_BITS - matches.astype(np.int64)


def to_matches(best: np.ndarray) -> Matches:
    keys = best[:, -2::-1]
    rows = keys.astype(np.int32)
    np.invert(rows, out=rows)
    rows[keys <= NO_MATCH] = -1
    return Matches(rows, scores_of(keys))


def without(matches: Matches, is_dropped: np.ndarray, k: int) -> Matches:
    """The first `k` matches of each row that are not dropped."""
    rows = np.where(is_dropped, -1, matches.rows)
    similarities = np.where(is_dropped, 0, matches.similarities)
    kept_first = np.argsort(is_dropped, axis=1, kind="stable")[:, :k]
    return Matches(*(np.take_along_axis(array, kept_first, 1) for array in (rows, similarities)))


@kernel()
def key_of(score: np.float32, match: int) -> np.int64:
    return np.int64(np.float32(score).view(np.int32)) << 32 | (LOW_BITS - match)


@kernel()
def floor_of(key: int) -> np.float32:
    """The least score that can beat a key."""
    score = np.int32(key >> 32).view(np.float32)
    return score if score > TINY else TINY


@kernel()
def above(best: np.ndarray, floors: np.ndarray, first: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and keys of the matches that shortlists have gained since they were made."""
    rows, keys = np.empty(best.size, np.int32), np.empty(best.size, np.int64)
    n = 0
    for row in range(len(best)):
        for place in range(best.shape[1] - 2, -1, -1):
            if best[row, place] <= floors[row]:
                break
            rows[n], keys[n] = first + row, best[row, place]
            n += 1
    return rows[:n].copy(), keys[:n].copy()


@kernel()
def insert(best: np.ndarray, row: np.int64, key: np.int64) -> None:
    """Shifting the whole row without branches compiles to a few SIMD steps, and beats a heap."""
    for place in range(best.shape[1] - 1):
        lower, upper = best[row, place], best[row, place + 1]
        capped = upper if upper < key else key
        best[row, place] = lower if lower > capped else capped


@kernel()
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


@kernel()
def reciprocate(best: np.ndarray) -> None:
    """Offer each row to its own matches: a pair that one side missed, the other may have found."""
    floors = best[:, 0].copy()
    rows, keys = np.empty(best.shape[1], np.int32), np.empty(best.shape[1], np.int64)
    for row in range(len(best)):
        n = 0
        for key in best[row, :-1]:
            match = LOW_BITS - (key & LOW_BITS)
            rows[n], keys[n] = match, key & ~LOW_BITS | LOW_BITS - row
            n += key > NO_MATCH and keys[n] > floors[match]
        merge(best, rows[:n], keys[:n])
