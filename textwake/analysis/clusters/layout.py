"""Lay documents out in a plane, so that neighbors and clusters lie together.

Neighbors attract and random pairs repel, as in UMAP. An array of points has a row for x and one
for y, so a step for all of them is a few array operations and nothing needs compiling.
"""

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.neighbors.embedding import unit_rows

MOST_POINTS = 3000
TERMS = 512
NEIGHBORS = 8
REPELLERS = 8
STEPS = 200
SAME_CLUSTER = 0.15  # added to the cosine when neighbors are chosen
TO_CENTER = 0.03  # the pull of a point's own cluster
TO_ORIGIN = 0.004  # keeps a cluster without neighbors from drifting off
ATTRACTION = 4.0  # of all a point's neighbors together
REPULSION = 6.0
SOFTENING = 0.05  # added to a squared distance, so that close points do not fly apart
FIRST_RATE, LAST_RATE = 0.4, 0.008
# At first, clusters lie about this far from the middle, and their points this far from them.
CENTERS_APART, POINTS_APART = 2.5, 0.5
BLOCK_POINTS = 250  # compared with all others at a time, so that their cosines stay in the cache


def sample(labels: np.ndarray, seed: int) -> np.ndarray:
    """Rows that are in a cluster, in order: all, or a random `MOST_POINTS` of them."""
    rows = np.flatnonzero(labels >= 0)
    return np.sort(np.random.default_rng(seed).permutation(rows)[:MOST_POINTS])


def place(rows: csr_array, labels: np.ndarray, centroids: np.ndarray, seed: int) -> np.ndarray:
    """Two coordinates within 0 and 1 for each row, on one scale."""
    n = len(labels)
    if n < 2:
        return np.full((n, 2), 0.5)
    rng = np.random.default_rng(seed)
    sizes = np.maximum(np.bincount(labels), 1)
    # The terms that mark the clusters are enough to find neighbors by, and few enough to be dense.
    terms = np.argsort(-centroids.max(axis=1), kind="stable")[:TERMS]
    neighbors = _neighbors(unit_rows(rows[:, terms].toarray()), labels)
    points = _centers(centroids[terms].T)[labels] + rng.normal(0, POINTS_APART, (n, 2))
    points = np.ascontiguousarray(points.T, np.float32)
    for rate in np.linspace(FIRST_RATE, LAST_RATE, STEPS, dtype=np.float32):
        gaps = points.take(neighbors, axis=1) - points[:, None]
        force = (gaps / (1 + _squares(gaps))).sum(axis=1) * np.float32(ATTRACTION / len(neighbors))

        # Turning one shuffled order by a random step gives each point a random other.
        shuffled = np.tile(points.take(rng.permutation(n), axis=1), 2)
        others = [shuffled[:, at : at + n] for at in rng.integers(n, size=REPELLERS)]
        gaps = points[:, None] - np.stack(others, axis=1)
        squares = _squares(gaps)
        force += REPULSION * (gaps / ((SOFTENING + squares) * (1 + squares))).sum(axis=1)

        centers = np.array([np.bincount(labels, axis) / sizes for axis in points], np.float32)
        force += TO_CENTER * (centers.take(labels, axis=1) - points)
        force -= TO_ORIGIN * points
        points += rate * force
    return _framed(points.T.astype(np.float64))


def _squares(gaps: np.ndarray) -> np.ndarray:
    return gaps[0] ** 2 + gaps[1] ** 2


def _neighbors(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A row for each neighbor, and a column for each point."""

    def of_block(span: slice) -> np.ndarray:
        closeness = vectors[span] @ vectors.T
        closeness += np.float32(SAME_CLUSTER) * (labels[span, None] == labels)
        rows, closest = np.arange(len(closeness)), np.arange(span.start, span.stop)
        found = []
        for _ in range(min(NEIGHBORS, len(vectors) - 1)):
            closeness[rows, closest] = -np.inf  # at first, each point itself
            closest = closeness.argmax(axis=1)
            found.append(closest)
        return np.array(found)

    spans = blocks.spans(len(vectors), len(vectors) // BLOCK_POINTS)
    return np.hstack(list(blocks.on_threads(of_block, spans)))


def _centers(means: np.ndarray) -> np.ndarray:
    """A row for each cluster: its place on their two main axes."""
    axes = np.linalg.svd(means - means.mean(axis=0), full_matrices=False)[0][:, :2]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    return axes * CENTERS_APART * np.sqrt(len(means))


def _framed(xy: np.ndarray) -> np.ndarray:
    low, high = xy.min(axis=0), xy.max(axis=0)
    return (0.5 + (xy - (low + high) / 2) / max((high - low).max(), 1e-9)).clip(0, 1)
