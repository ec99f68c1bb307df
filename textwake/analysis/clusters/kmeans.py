"""Spherical k-means on sparse unit rows, by Hartigan's method.

Lloyd's method compares a document with a centroid that it is itself part of. In sparse text that
pull is as strong as the topic's, so it stops early, in a poor optimum. Hartigan's moves one
document at a time, whenever that raises the sum of all cosines, and needs fewer passes too.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks, simd
from textwake.analysis.kernels import kernel

MOST_SPARE_CLUSTERS = 32
MOST_PASSES = 40
# A pass that raises the sum of cosines by less than this share of it is the last.
TOLERANCE = 3e-4
# Clusters that are yet to be merged or put to a vote need only their outlines.
SPARE_TOLERANCE = 5e-3
RUN_TOLERANCE = 1e-3
LEAST_GAIN = 1e-6  # for a move; less may be rounding
LOW_BITS = 2**32 - 1
BLOCK_ENTRIES = 500_000  # of the rows, for one thread at a time


@dataclass(frozen=True)
class Clustering:
    labels: np.ndarray  # per row: its cluster, from 0; -1 for a row of zeros
    sums: np.ndarray  # a row per term and a column per cluster: the sum of the members

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels + 1, minlength=self.sums.shape[1] + 1)[1:]

    @property
    def members(self) -> list[np.ndarray]:
        """Each cluster's rows, in order."""
        return [np.flatnonzero(self.labels == cluster) for cluster in range(self.sums.shape[1])]

    @cached_property
    def lengths(self) -> np.ndarray:
        """Per cluster, the sum of its members' cosines to its centroid."""
        return np.sqrt(np.einsum("tk,tk->k", self.sums, self.sums, dtype=np.float64))

    @property
    def centroids(self) -> np.ndarray:
        return self.sums / self.lengths.astype(np.float32)


def default_clusters(n_documents: int) -> int:
    """About 7 for 300 documents, 13 for 2,000, and 30 from 25,000: the paper's three sizes."""
    return int(np.clip(round(n_documents ** (1 / 3) + 0.3), 1, 30))


def run(rows: csr_array, k: int, rng: np.random.Generator) -> Clustering:
    """One run from a random start, on at least `k` rows, none of them zero.

    Single moves cannot mend a large topic that came out as two while a small one was missed. So a
    run starts with spare clusters, and merges them.
    """
    n = rows.shape[0]
    n_first = min(k + min(k, MOST_SPARE_CLUSTERS), n)
    # A random partition, since one document has too few of a topic's words to seed it.
    first = refine(rows, rng.permutation(n) % n_first, n_first, SPARE_TOLERANCE)
    return refine(rows, merged(first, k), k, RUN_TOLERANCE)


def merged(clustering: Clustering, k: int) -> np.ndarray:
    """The labels after merging down to `k` clusters, always the pair that loses least cosine."""
    products = (clustering.sums.T @ clustering.sums).astype(float)
    groups = np.arange(len(products))
    is_pair = np.triu(np.ones(products.shape, bool), 1)
    for _ in range(len(products) - k):
        squares = products.diagonal()
        apart = np.add.outer(np.sqrt(squares), np.sqrt(squares))
        together = np.sqrt(np.add.outer(squares, squares) + 2 * products)
        losses = np.where(is_pair, apart - together, np.inf)
        kept, gone = np.unravel_index(losses.argmin(), losses.shape)
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        is_pair[gone] = is_pair[:, gone] = False
        groups[groups == gone] = kept
    return np.unique(groups, return_inverse=True)[1][clustering.labels]


def refine(rows: csr_array, labels: np.ndarray, k: int, tolerance: float = TOLERANCE) -> Clustering:
    """Move rows until little is gained. Those labelled -1 join a cluster in the first pass."""
    labels = labels.astype(np.int32)
    arrays, order = _arrays(rows), filled_rows(rows)
    sums = _padded_zeros(rows.shape[1], k)
    _add_rows(*arrays, labels, sums)
    squares = np.einsum("tk,tk->k", sums[:, :k], sums[:, :k], dtype=np.float64)
    sizes = np.bincount(labels + 1, minlength=k + 1)[1:]
    scratch = _padded_zeros(3, k)
    for _ in range(MOST_PASSES):
        before = np.sqrt(squares).sum()
        _move(*arrays, order, labels, sums, squares, sizes, scratch)
        if np.sqrt(squares).sum() < before * (1 + tolerance):
            break
    return Clustering(labels, sums[:, :k])


def select(clustering: Clustering, kept: np.ndarray) -> Clustering:
    """These clusters alone, numbered in this order."""
    number = np.full(clustering.sums.shape[1] + 1, -1, np.int32)
    number[kept] = np.arange(len(kept))
    return Clustering(number[clustering.labels], np.ascontiguousarray(clustering.sums[:, kept]))


def largest_first(clustering: Clustering) -> Clustering:
    return select(clustering, np.argsort(-clustering.sizes, kind="stable"))


def similarities(rows: csr_array, clustering: Clustering) -> np.ndarray:
    """Each row's cosine to the centroid of its own cluster."""
    centroids = clustering.centroids

    def of_span(span: slice) -> np.ndarray:
        labels = clustering.labels[span]
        return (rows[span] @ centroids)[np.arange(len(labels)), labels]

    spans = blocks.spans(rows.shape[0], 1 + rows.nnz // BLOCK_ENTRIES)
    return np.concatenate(list(blocks.on_threads(of_span, spans))).clip(0, 1)


def filled_rows(rows: csr_array) -> np.ndarray:
    """The rows that are not zero. Nearly all show it by their first weight."""
    row_nos = np.flatnonzero(np.diff(rows.indptr))
    is_filled = rows.data[rows.indptr[row_nos]] > 0
    is_filled[~is_filled] = rows[row_nos[~is_filled]].sum(axis=1) > 0
    return row_nos[is_filled]


def _padded_zeros(n_rows: int, n_columns: int) -> np.ndarray:
    """Rows of whole SIMD vectors."""
    width = simd.HALF * -(-n_columns // simd.HALF)
    room = simd.zeros(1 + n_rows * width // simd.LANES, np.float32)
    return room.ravel()[: n_rows * width].reshape(n_rows, width)


def _arrays(rows: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Unsigned numbers spare numba the test for a negative index."""
    indices = rows.indices.astype(np.int32, copy=False).view(np.uint32)
    return rows.indptr.astype(np.uint64), indices, rows.data


@kernel()
def _add_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    sums: np.ndarray,
) -> None:
    """A sparse product with a dense result. With scipy's, it took as long as two passes."""
    for row, label in enumerate(labels):
        if label >= 0:
            for at in range(indptr[row], indptr[row + 1]):
                sums[indices[at], label] += weights[at]


@kernel(error_model="numpy")
def _move(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    sums: np.ndarray,
    squares: np.ndarray,
    sizes: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """One pass. A row's best other cluster is chosen in single precision, and checked in double."""
    width = sums.shape[1]
    n_runs = width // simd.HALF
    dots, rough_squares, rough_lengths = scratch[0], scratch[1], scratch[2]
    for c in range(width):
        rough_squares[c] = squares[c] if c < len(squares) else np.inf
        rough_lengths[c] = np.sqrt(rough_squares[c])
    for row in order:
        old, start, end = labels[row], indptr[row], indptr[row + 1]
        if old >= 0 and sizes[old] == 1:
            continue
        for run in range(n_runs):
            total = simd.repeat_half(np.float32(0))
            for at in range(start, end):
                line = simd.load_half(sums, np.int64(indices[at]) * n_runs + run)
                total = simd.add_fused(total, simd.repeat_half(np.float32(weights[at])), line)
            simd.store(scratch, run, total)

        without, loss = 0.0, -1.0
        if old >= 0:
            without = abs(squares[old] - 2 * dots[old] + 1)
            loss = np.sqrt(squares[old]) - np.sqrt(without)
            rough_lengths[old] = np.inf  # so that it gains nothing
        # Positive floats order as their bits do. With the cluster's number below those, the search
        # is one maximum, which SIMD takes.
        best = LOW_BITS
        for c in range(width):
            added = np.float32(2) * dots[c] + np.float32(1)
            gain = np.float32(added / (np.sqrt(rough_squares[c] + added) + rough_lengths[c]))
            best = max(best, int(np.int64(gain.view(np.int32)) << 32 | LOW_BITS - c))
        new = LOW_BITS - (best & LOW_BITS)

        grown = squares[new] + 2 * dots[new] + 1
        if new != old and np.sqrt(grown) - np.sqrt(squares[new]) > loss + LEAST_GAIN:
            labels[row] = new
            sizes[new] += 1
            squares[new], rough_squares[new], rough_lengths[new] = grown, grown, np.sqrt(grown)
            for at in range(start, end):
                sums[indices[at], new] += weights[at]
            if old >= 0:
                sizes[old] -= 1
                squares[old], rough_squares[old] = without, without
                for at in range(start, end):
                    sums[indices[at], old] -= weights[at]
        if old >= 0:
            rough_lengths[old] = np.sqrt(squares[old])
