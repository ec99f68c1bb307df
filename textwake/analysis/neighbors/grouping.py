"""Put sparse rows in an order in which those that are alike stand together.

The rows are split by a few rounds of spherical k-means, and each part again. The clusters need only
be rough, since they decide how long a search takes and not how much it finds.
"""

import numpy as np

from textwake.analysis import blocks, simd
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.sparse_kernel import Block, add_to_lane, empty_panel, products
from textwake.analysis.simd import LANES

ROUNDS, TRAINING_ROWS_PER_PART = 2, 48  # more of either save less than they cost
MOST_IN_ONE_PART = 0.9  # beyond this share, the rows are too much alike to be worth splitting


def order(block: Block, rows: np.ndarray) -> np.ndarray:
    """`rows` should be shuffled, since the first few are the seeds."""
    parts = _split(block, rows)
    return np.concatenate(list(blocks.on_threads(lambda part: _order(block, part), parts)))


def _order(block: Block, rows: np.ndarray) -> np.ndarray:
    parts = _split(block, rows)
    return rows if len(parts) == 1 else np.concatenate([_order(block, part) for part in parts])


def _split(block: Block, rows: np.ndarray) -> list[np.ndarray]:
    n_parts = min(LANES, len(rows) // LANES)
    if n_parts < 2:
        return [rows]
    parts = _k_means(block, rows, n_parts)
    sizes = np.bincount(parts)
    if sizes.max() > MOST_IN_ONE_PART * len(rows):
        return [rows]
    return np.split(rows[np.argsort(parts, kind="stable")], sizes.cumsum()[:-1])


@kernel()
def _k_means(block: Block, rows: np.ndarray, n_parts: int) -> np.ndarray:
    """Each row's part. A lane of the panel holds the sum of a part's training rows."""
    training = rows[: n_parts * TRAINING_ROWS_PER_PART]
    lines, sums = empty_panel(block, training)
    parts = np.arange(n_parts).astype(np.uint8)
    for _ in range(ROUNDS):
        parts = _reassign(block, training, parts, lines, sums)
    return _reassign(block, rows, parts, lines, sums)


@kernel()
def _reassign(
    block: Block, rows: np.ndarray, parts: np.ndarray, lines: np.ndarray, sums: np.ndarray
) -> np.ndarray:
    """The closest part to each row, given the `parts` of the first rows."""
    sums[:] = 0
    for place in range(len(parts)):
        add_to_lane(block, rows[place], lines, sums, parts[place])
    total = simd.repeat(np.float32(0))
    for line in range(len(sums)):
        total = simd.add_product(total, simd.load(sums, line), simd.load(sums, line))
    squares, dots = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    simd.store(squares, 0, total)
    scales = np.empty(LANES, np.float32)
    for lane in range(LANES):
        scales[lane] = 1 / np.sqrt(max(squares[lane], 1))

    closest = np.empty(len(rows), np.uint8)
    for place in range(len(rows)):
        simd.store(dots, 0, products(block, rows, place, lines, sums))
        if place < len(parts):
            # Sparse rows have so little in common that each would hold itself in its own part.
            own = parts[place]
            others = squares[own] - 2 * dots[own] + 1
            if others > 0.5:
                dots[own] = (dots[own] - 1) / np.sqrt(others) / scales[own]
        best, highest = 0, np.float32(0)
        for lane in range(LANES):
            cosine = dots[lane] * scales[lane]
            if cosine > highest:
                best, highest = lane, cosine
        closest[place] = best
    return closest
