"""Compare two blocks of sparse rows exactly: one task of the search, on a thread or a cluster.

Most of the multiplications in a sparse product are for the commonest terms, the head, and these
carry little weight. So the other terms are scored through postings, and the head only for the few
pairs that it could lift over a floor: it adds at most the product of its two lengths.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from textwake.analysis import blocks, ranking
from textwake.analysis.ranking import LOW_BITS, insert

TILE = 8192  # sources scored at a time: their running sums fit the fastest cache
TINY = np.float32(1e-30)  # the lowest floor: a score of zero is no match
ROUNDING = np.float32(1.0001)  # keeps the bound above the score in float32 too


class Block(NamedTuple):
    """Consecutive rows of a sparse matrix."""

    first: int  # the number of its first row in the whole matrix
    n_columns: int
    weights: np.ndarray
    columns: np.ndarray
    starts: np.ndarray

    def matrix(self) -> csr_array:
        shape = len(self.starts) - 1, self.n_columns
        return csr_array((self.weights, self.columns, self.starts), shape)


def compare(
    queries: Block,
    sources: Block,
    limits: np.ndarray,
    query_floors: np.ndarray,
    source_floors: np.ndarray | None,
    head: int,
    k: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The rows and keys of the matches that beat their floors, at most `k` for a row and side.

    Each query meets the sources numbered below its limit. Sources with no floors want no matches.
    """
    query_rows, source_rows = queries.matrix(), sources.matrix()
    query_best = ranking.shortlists(query_floors, k)
    query_side = (*_unsigned(query_rows, np.uint32), *_head(query_rows, head), query_best)
    found = []
    for tile in blocks.spans(source_rows.shape[0], -(-source_rows.shape[0] // TILE)):
        rows, first, size = source_rows[tile], sources.first + tile.start, tile.stop - tile.start
        floors = np.full(size, ranking.CLOSED) if source_floors is None else source_floors[tile]
        best = ranking.shortlists(floors[: 0 if source_floors is None else size], k)
        source_side = (*_unsigned(rows.tocsc(), np.uint16), *_head(rows, head), best)
        lowest = np.maximum(ranking.scores_of(floors), TINY)
        reach = (limits.astype(np.int64) - first).clip(0, size)
        _scan(*query_side, queries.first, *source_side, lowest, first, reach)
        found.append(ranking.above(best, floors[: len(best)], first))
    found.append(ranking.above(query_best, query_floors, queries.first))
    gainers, keys = zip(*found, strict=True)
    return np.concatenate(gainers), np.concatenate(keys)


def _unsigned(matrix: csr_array, index_type: type) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """numba checks each signed index for being negative, which slows the inner loop."""
    weights = matrix.data.astype(np.float32)
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(index_type), weights


def _head(rows: csr_array, width: int) -> tuple[np.ndarray, np.ndarray]:
    head = rows[:, :width].toarray().astype(np.float32, copy=False)
    return head, np.sqrt(np.einsum("ij,ij->i", head, head)) * ROUNDING


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "nnan", "nsz"})
def _scan(
    starts: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    query_heads: np.ndarray,
    query_lengths: np.ndarray,
    query_best: np.ndarray,
    first_query: int,
    posting_starts: np.ndarray,
    postings: np.ndarray,
    posting_weights: np.ndarray,
    source_heads: np.ndarray,
    source_lengths: np.ndarray,
    source_best: np.ndarray,
    source_floors: np.ndarray,
    first_source: int,
    limits: np.ndarray,
) -> None:
    """Each step is a loop of its own, so that it runs as SIMD or without a branch."""
    scores = np.empty(TILE, np.float32)
    hopeful = np.empty(TILE + 8, np.uint8)
    candidates = np.empty(TILE + 8, np.uint32)
    head = query_heads.shape[1]
    for i in range(len(limits)):
        if limits[i] == 0:
            continue
        for j in range(len(source_floors)):
            scores[j] = 0
        for entry in range(starts[i], starts[i + 1]):
            term, weight = terms[entry], weights[entry]
            if term >= head:
                for posting in range(posting_starts[term], posting_starts[term + 1]):
                    scores[postings[posting]] += weight * posting_weights[posting]

        floor, length = _floor(query_best[i, 0]), query_lengths[i]
        for j in range(limits[i]):
            lower = floor if floor < source_floors[j] else source_floors[j]
            hopeful[j] = scores[j] + length * source_lengths[j] >= lower
        n_candidates = _gather(hopeful, limits[i], candidates)
        for candidate in range(n_candidates):
            j = candidates[candidate]
            dot = np.float32(0)
            for term in range(head):
                dot += query_heads[i, term] * source_heads[j, term]
            scores[j] += dot

        for candidate in range(n_candidates):
            j = candidates[candidate]
            score = scores[j]
            bits = np.int64(np.float32(score).view(np.int32)) << 32 | LOW_BITS
            if score >= floor:
                insert(query_best, np.int64(i), bits - first_source - j)
                floor = _floor(query_best[i, 0])
            if score >= source_floors[j]:
                insert(source_best, np.int64(j), bits - first_query - i)
                risen = _floor(source_best[j, 0])
                source_floors[j] = risen if risen > source_floors[j] else source_floors[j]
        # A block that meets itself has this row as a source later on: start it from this floor.
        itself = first_query + i - first_source
        if 0 <= itself < len(source_best) and source_floors[itself] < floor:
            source_floors[itself] = floor


@njit(cache=True, nogil=True)
def _gather(flags: np.ndarray, n: int, places: np.ndarray) -> np.int64:
    """List the places of the flags that are set. Few are, so eight are tested at once."""
    for j in range(n, n + 8):
        flags[j] = 0
    eights = flags.view(np.uint64)
    occupied = np.empty(TILE // 8 + 1, np.uint32)
    n_occupied = n_places = np.uint32(0)
    for eight in range((n + 7) // 8):
        occupied[n_occupied] = eight
        n_occupied += np.uint32(eights[eight] != 0)
    for i in range(n_occupied):
        for offset in range(8):
            place = np.uint32(occupied[i] * 8 + offset)
            places[n_places] = place
            n_places += flags[place]
    return np.int64(n_places)


@njit(cache=True, nogil=True)
def _floor(key: int) -> np.float32:
    score = np.int32(key >> 32).view(np.float32)
    return score if score > TINY else TINY
