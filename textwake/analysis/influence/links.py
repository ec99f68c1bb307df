"""Dot products of sparse rows, for chosen pairs of documents only."""

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.sparse_kernel import Block, fetch_ahead

BLOCK_DOCUMENTS = 16_384


def dots(later: csr_array, earlier: csr_array, sources: np.ndarray) -> np.ndarray:
    """`later[i] @ earlier[sources[i, j]]` for every `i` and `j`, or 0 where the source is -1."""
    sources = np.ascontiguousarray(sources, np.int32)
    asking, answering = Block.of(later), Block.of(earlier)
    products = np.zeros(sources.shape, np.float32)

    def work(span: slice) -> None:
        _dots(asking, span.start, answering, sources[span], products[span])

    list(blocks.on_threads(work, blocks.spans(len(sources), 1 + len(sources) // BLOCK_DOCUMENTS)))
    return products


@kernel()
def _dots(
    later: Block, first: int, earlier: Block, sources: np.ndarray, products: np.ndarray
) -> None:
    """A row is spread out once for all of its sources, which spares a branchy merge for each."""
    spread = np.zeros(later.n_terms, np.float32)
    in_turn = np.maximum(sources.ravel(), np.int32(0))
    for i in range(len(sources)):
        start, stop = later.starts[first + i], later.starts[first + i + 1]
        for entry in range(start, stop):
            spread[later.terms[entry]] = later.weights[entry]
        for j in range(sources.shape[1]):
            fetch_ahead(earlier.starts, earlier.terms, in_turn, i * sources.shape[1] + j)
            fetch_ahead(earlier.starts, earlier.weights, in_turn, i * sources.shape[1] + j)
            source = sources[i, j]
            if source >= 0:
                total = np.float32(0)
                for entry in range(earlier.starts[source], earlier.starts[source + 1]):
                    total += spread[earlier.terms[entry]] * earlier.weights[entry]
                products[i, j] = total
        for entry in range(start, stop):
            spread[later.terms[entry]] = 0
