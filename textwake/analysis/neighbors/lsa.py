"""Latent semantic analysis: a truncated SVD of the TF-IDF matrix, by subspace iteration.

scikit-learn's `randomized_svd` keeps as much of the weight, but on 155,000 abstracts it takes three
times the memory and over four times as long, which adds about 40% to the whole stage.
"""

import sys
from functools import reduce

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from textwake.analysis import blocks, simd
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.embedding import unit_rows
from textwake.analysis.neighbors.sparse_kernel import Block
from textwake.analysis.simd import LANES

DIMENSIONS = 256
OVERSAMPLED = DIMENSIONS + LANES
# The documents that each iteration needs. A sample shows the rough directions.
SAMPLES = (30_000, 30_000, 150_000, sys.maxsize)
NOISE = 1e-11  # a squared singular value this far below the largest is rounding error
ROWS = 2048  # of a dense matrix, in one task


def fit(tfidf: csr_array, seed: int) -> np.ndarray:
    """A vector for each term: the leading right singular vectors, as many as there are."""
    n_documents, n_terms = tfidf.shape
    # One BLAS thread a task, so that no sum depends on the number of threads.
    with threadpool_limits(1, "blas"):
        # Orthogonalising costs as much as multiplying, so it is done on the shorter side.
        if n_terms <= n_documents:
            steps = [max(1, n_documents // size) for size in SAMPLES]
            term_vectors = _leading_directions(tfidf, steps, seed)
        else:
            by_term = csr_array(tfidf.T)
            document_vectors = _leading_directions(by_term, [1] * len(SAMPLES), seed)
            term_vectors, _ = _thin_svd(_by_panels(by_term, document_vectors))
    return np.ascontiguousarray(term_vectors[:, :DIMENSIONS])


def _leading_directions(matrix: csr_array, steps: list[int], seed: int) -> np.ndarray:
    """The leading eigenvectors of `matrix.T @ matrix`, in order, from every step-th row."""
    basis = np.random.default_rng(seed).random((matrix.shape[1], OVERSAMPLED), np.float32)
    basis -= 0.5
    # The columns with most weight have most of the answer, so the start leans on them.
    basis *= np.sqrt(_column_squares(matrix))[:, None]
    shift = 0.0
    for iteration, step in enumerate(steps):
        rows = matrix[iteration::step] if step > 1 else matrix
        product = _by_panels(rows, basis, and_back=True)
        basis *= np.float32(shift / step)
        product -= basis
        del basis
        basis, values = _thin_svd(product)
        del product
        # Centring the unwanted eigenvalues on zero makes them fade about twice as fast.
        if iteration and len(values) == OVERSAMPLED:
            shift = (values[-1] * step + shift) / 2
    return basis


def _column_squares(matrix: csr_array) -> np.ndarray:
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    return squares.T @ np.ones(matrix.shape[0], np.float32)


def project(tfidf: csr_array, term_vectors: np.ndarray) -> np.ndarray:
    """Each document's embedding: of unit length, or zero if none of its terms has a vector."""
    return unit_rows(_by_panels(tfidf, term_vectors))


def _thin_svd(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The left singular vectors and their values, largest first, without those of no weight.

    Two matrix products are far quicker than QR, but the first needs double precision.
    """
    spans = blocks.spans(len(columns), len(columns) // ROWS)

    def gram_of(span: slice) -> np.ndarray:
        rows = columns[span].astype(np.float64)
        return rows.T @ rows

    squares, rotation = np.linalg.eigh(reduce(np.add, blocks.on_threads(gram_of, spans)))
    kept = np.flatnonzero(squares > NOISE * squares.max(initial=0))[::-1]
    values = np.sqrt(squares[kept])
    rotation = (rotation[:, kept] / values).astype(np.float32)
    vectors = np.empty((len(columns), len(values)), np.float32)
    list(blocks.on_threads(lambda span: np.matmul(columns[span], rotation, vectors[span]), spans))
    return vectors, values


def _by_panels(matrix: csr_array, dense: np.ndarray, and_back: bool = False) -> np.ndarray:
    """`matrix @ dense`, or `matrix.T @ matrix @ dense`. Threads take columns, so share no sums."""
    block = Block.of(matrix)
    product = np.empty((matrix.shape[1 if and_back else 0], dense.shape[1]), np.float32)

    def multiply(first: int) -> None:
        width = min(LANES, dense.shape[1] - first)
        panel = simd.zeros(len(dense), np.float32)
        panel[:, :width] = dense[:, first : first + width]
        _multiply(block, panel, and_back, product, first)

    list(blocks.on_threads(multiply, range(0, dense.shape[1], LANES)))
    return product


@kernel()
def _multiply(
    block: Block, panel: np.ndarray, and_back: bool, product: np.ndarray, first: int
) -> None:
    """Going back row by row spares the transpose, and an intermediate as long as the matrix."""
    starts, terms, weights = block.starts, block.terms, block.weights
    sums = simd.zeros(len(panel) if and_back else 1, np.float32)
    width = min(LANES, product.shape[1] - first)
    for row in range(len(starts) - 1):
        total = simd.repeat(np.float32(0))
        for entry in range(starts[row], starts[row + 1]):
            line = simd.load(panel, terms[entry])
            total = simd.add_product(total, simd.repeat(weights[entry]), line)
        if and_back:
            for entry in range(starts[row], starts[row + 1]):
                line = simd.load(sums, terms[entry])
                line = simd.add_product(line, simd.repeat(weights[entry]), total)
                simd.store(sums, terms[entry], line)
        else:
            simd.store(sums, 0, total)
            for lane in range(width):
                product[row, np.uint64(first + lane)] = sums[0, lane]
    if and_back:
        for term in range(len(sums)):
            for lane in range(width):
                product[term, np.uint64(first + lane)] = sums[term, lane]
