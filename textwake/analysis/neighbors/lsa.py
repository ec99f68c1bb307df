"""Latent semantic analysis: a truncated SVD of the TF-IDF matrix, by subspace iteration."""

from functools import reduce

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from textwake.analysis import blocks
from textwake.analysis.neighbors.embedding import unit_rows

DIMENSIONS = 256
PANEL = 48  # columns multiplied at a time: few enough that the common terms' rows stay in cache
OVERSAMPLED = 6 * PANEL
ITERATIONS = 4
ROWS = 2048


def fit(tfidf: csr_array, seed: int) -> np.ndarray:
    """A vector for each term: the leading right singular vectors, as many as there are."""
    # Orthogonalising costs as much as multiplying, so it is done on the shorter side.
    by_terms = tfidf.shape[1] <= tfidf.shape[0]
    matrix = tfidf if by_terms else csr_array(tfidf.T)
    basis = np.random.default_rng(seed).random((matrix.shape[1], OVERSAMPLED), np.float32)
    basis -= 0.5
    # The columns with most weight have most of the answer, so the start leans on them.
    basis *= np.sqrt(matrix.power(2).T @ np.ones(matrix.shape[0], np.float32))[:, None]
    shift = 0.0
    # One BLAS thread a task, so that no sum depends on the number of threads.
    with threadpool_limits(1, "blas"):
        for iteration in range(ITERATIONS):
            product = _by_panels(matrix, basis, and_back=True)
            product -= np.multiply(basis, np.float32(shift), out=basis)
            # An orthonormal basis by two matrix products is far quicker than by QR.
            squares, rotation = _eigen(_inner(product, product), 1e-11)
            basis = _rotate(product, rotation / np.sqrt(squares))
            # Centring the unwanted eigenvalues on zero makes them fade about twice as fast.
            if iteration and len(squares) == OVERSAMPLED:
                shift = (np.sqrt(squares[-1]) + shift) / 2
        values, rotation = _eigen(_inner(basis, _by_panels(matrix, basis, and_back=True)), 1e-6)
        values, rotation = values[:DIMENSIONS], rotation[:, :DIMENSIONS]
        if by_terms:
            return _rotate(basis, rotation)
        return _by_panels(matrix, _rotate(basis, rotation / np.sqrt(values)))


def project(tfidf: csr_array, term_vectors: np.ndarray) -> np.ndarray:
    """Each document's embedding: of unit length, or zero if none of its terms has a vector."""
    return unit_rows(_by_panels(tfidf, term_vectors))


def _inner(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left.T @ right` in double precision, which its smallest eigenvalues need."""

    def part(span: slice) -> np.ndarray:
        rows = left[span].astype(np.float64)
        return rows.T @ (rows if right is left else right[span].astype(np.float64))

    return reduce(np.add, blocks.on_threads(part, blocks.spans(len(left), len(left) // ROWS)))


def _rotate(columns: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    rotation = rotation.astype(np.float32)
    rotated = np.empty((len(columns), rotation.shape[1]), np.float32)
    spans = blocks.spans(len(columns), len(columns) // ROWS)
    list(blocks.on_threads(lambda span: np.matmul(columns[span], rotation, rotated[span]), spans))
    return rotated


def _eigen(symmetric: np.ndarray, noise: float) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues that are more than rounding error, largest first, and their vectors."""
    values, vectors = np.linalg.eigh(symmetric)
    real = np.flatnonzero(values > noise * values.max(initial=0))[::-1]
    return values[real], vectors[:, real]


def _by_panels(matrix: csr_array, dense: np.ndarray, and_back: bool = False) -> np.ndarray:
    """`matrix @ dense`, or `matrix.T @ matrix @ dense`. Threads take columns, so share no sums."""
    product = np.empty((matrix.shape[and_back], dense.shape[1]), np.float32)
    starts, columns = matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32)

    def multiply(first: int) -> None:
        width = min(PANEL, dense.shape[1] - first)
        panel = np.zeros((len(dense), PANEL), np.float32)
        panel[:, :width] = dense[:, first : first + width]
        out = np.zeros((len(product), PANEL), np.float32)
        _multiply(starts, columns, matrix.data, panel, and_back, out)
        product[:, first : first + width] = out[:, :width]

    list(blocks.on_threads(multiply, range(0, dense.shape[1], PANEL)))
    return product


@njit(cache=True, nogil=True, fastmath={"contract"})
def _multiply(
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    panel: np.ndarray,
    and_back: bool,
    out: np.ndarray,
) -> None:
    """Going back row by row spares the transpose, and an intermediate as long as the matrix."""
    total = np.empty(PANEL, np.float32)
    for row in range(len(starts) - 1):
        for j in range(PANEL):
            total[j] = 0
        for entry in range(starts[row], starts[row + 1]):
            column, weight = columns[entry], weights[entry]
            for j in range(PANEL):
                total[j] += weight * panel[column, j]
        if and_back:
            for entry in range(starts[row], starts[row + 1]):
                column, weight = columns[entry], weights[entry]
                for j in range(PANEL):
                    out[column, j] += weight * total[j]
        else:
            for j in range(PANEL):
                out[row, j] = total[j]
