"""Exact nearest neighbors by the dot product of sparse rows with no negative weights.

The collection is cut into blocks, and a task compares two of them. Each pair is scored once.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from textwake import resources
from textwake.analysis import blocks, ranking
from textwake.analysis.ranking import Matches, offer
from textwake.messages import track

HEAD = 64
TILE = 8192
LARGEST_BLOCK = 32768


def nearest(matrix: csr_array, k: int) -> Matches:
    """Each row's `k` best matches among the other rows. A score of zero is no match."""
    return _search(matrix, matrix, np.arange(matrix.shape[0]), k, both_ways=True)


def nearest_earlier(
    queries: csr_array, n_earlier: np.ndarray, k: int, sources: csr_array | None = None
) -> Matches:
    """The same among the first `n_earlier[i]` rows of `sources`, or else of `queries`."""
    return _search(queries, queries if sources is None else sources, n_earlier, k, both_ways=False)


def _search(queries, sources, limits, k, both_ways):
    n = queries.shape[0]
    spans = blocks.spans(
        n, max(-(-n // LARGEST_BLOCK), min(n // 1024, 4 * resources.current().threads))
    )
    best = ranking.empty(n, k)
    pairs = [
        (spans[a], spans[a - gap]) for gap in range(len(spans)) for a in range(gap, len(spans))
    ]

    def tasks():
        for a, b in pairs:
            yield (
                queries[a],
                sources[b],
                a.start,
                b.start,
                limits[a].astype(np.int64),
                best[a, 0].copy(),
                best[b, 0].copy() if both_ways else np.full(b.stop - b.start, 0x7F000000 << 32),
                k,
            )

    for (a, b), found in zip(pairs, blocks.on_threads(lambda t: compare(*t), tasks())):
        for span, new in zip((a, b), found):
            merged = np.concatenate([best[span, :k], new], axis=1)
            merged.sort(axis=1)
            best[span, :k] = merged[:, k:]
    return ranking.to_matches(best)


def _head(m):
    head = np.zeros((m.shape[0], HEAD), np.float32)
    head[:, : m.shape[1]] = m[:, :HEAD].toarray()
    return head, np.linalg.norm(head, axis=1) * np.float32(1.0001)


def compare(a, b, a0, b0, limits, fa, fb, k):
    best_a, best_b = ranking.shortlists(fa, k), ranking.shortlists(fb, k)
    ha, na = _head(a)
    hb, nb = _head(b)
    for t in blocks.spans(b.shape[0], -(-b.shape[0] // TILE)):
        p = b[t].tocsc()
        _scan(
            a.indptr.astype(np.uint32),
            a.indices.astype(np.uint32),
            a.data,
            ha,
            na,
            best_a,
            ranking.lowest_scores(best_a),
            a0,
            np.clip(limits - b0 - t.start, 0, t.stop - t.start),
            p.indptr.astype(np.uint32),
            p.indices.astype(np.uint16),
            p.data,
            hb[t],
            nb[t],
            best_b[t],
            ranking.lowest_scores(best_b[t]),
            b0 + t.start,
        )
    return [
        np.where(x[:, :k] > f[:, None], x[:, :k], ranking.NO_MATCH)
        for x, f in ((best_a, fa), (best_b, fb))
    ]


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _scan(ptr, terms, w, ha, na, best_a, fa, a0, limits, pp, pd, pw, hb, nb, best_b, fb, b0):
    acc = np.zeros(TILE, np.float32)
    for i in range(len(limits)):
        if limits[i] == 0:
            continue
        for e in range(ptr[i], ptr[i + 1]):
            t = terms[e]
            if t >= HEAD:
                x = w[e]
                for p in range(pp[t], pp[t + 1]):
                    acc[pd[p]] += x * pw[p]
        floor = fa[i]
        for j in range(limits[i]):
            if acc[j] + na[i] * nb[j] >= min(floor, fb[j]):
                s = np.float32(0)
                for h in range(HEAD):
                    s += ha[i, h] * hb[j, h]
                s += acc[j]
                if s >= floor:
                    floor = offer(best_a, i, s, b0 + j)
                if s >= fb[j]:
                    fb[j] = offer(best_b, j, s, a0 + i)
        acc[:] = 0
