"""Latent semantic analysis: a truncated SVD of the TF-IDF matrix, by subspace iteration."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.embedding import unit_rows

DIMENSIONS = 256
PANEL = 48  # columns multiplied at a time: few enough that the common terms' rows stay in cache
OVERSAMPLED = 6 * PANEL
ITERATIONS = 4


def fit(tfidf: csr_array, seed: int) -> np.ndarray:
    """A vector for each term: the leading right singular vectors, as many as there are."""
    # Orthogonalising costs as much as multiplying, so it is done on the shorter side.
    by_terms = tfidf.shape[1] <= tfidf.shape[0]
    matrix = tfidf if by_terms else csr_array(tfidf.T)
    random = np.random.default_rng(seed)
    basis = random.random((matrix.shape[1], OVERSAMPLED), np.float32) - np.float32(0.5)
    for _ in range(ITERATIONS):
        basis = _orthonormal(_by_panels(matrix, basis, and_back=True))
    values, rotation = _eigen(basis.T @ _by_panels(matrix, basis, and_back=True), 1e-6)
    values, rotation = values[:DIMENSIONS], rotation[:, :DIMENSIONS]
    if by_terms:
        return basis @ rotation.astype(np.float32)
    return _by_panels(matrix, basis @ (rotation / np.sqrt(values)).astype(np.float32))


def project(tfidf: csr_array, term_vectors: np.ndarray) -> np.ndarray:
    """Each document's embedding: of unit length, or zero if none of its terms has a vector."""
    return unit_rows(_by_panels(tfidf, term_vectors))


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    """An orthonormal basis of the columns, by two matrix products: far quicker than QR."""
    gram = np.zeros((columns.shape[1],) * 2)
    for span in blocks.spans(len(columns), len(columns) // 8192):
        rows = columns[span].astype(np.float64)
        gram += rows.T @ rows
    values, vectors = _eigen(gram, 1e-11)
    return columns @ (vectors / np.sqrt(values)).astype(np.float32)


def _eigen(symmetric: np.ndarray, noise: float) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues that are more than rounding error, largest first, and their vectors."""
    values, vectors = np.linalg.eigh(symmetric.astype(np.float64))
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
