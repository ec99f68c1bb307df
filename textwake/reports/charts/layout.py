"""Places on a plane for the nodes of a small network, the same every time."""

from collections.abc import Sequence

import numpy as np

SEED = 0
STARTS = 4
ROUNDS = 150
FARTHEST = 5  # in links; nodes that no path joins are this far apart too


def places(n_nodes: int, links: Sequence[tuple[int, int]]) -> list[list[float]]:
    """Two coordinates between 0 and 1 for each node, so that linked nodes lie close."""
    distances = _distances(n_nodes, links)
    starts = np.random.default_rng(SEED).normal(size=(STARTS, n_nodes, 2))
    stresses, layouts = _settle(starts, distances)
    points = layouts[stresses.argmin()]
    points = points - points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T  # the long side lies across
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    # Halfway to an even spacing, which opens the crowded parts for labels.
    even = points.argsort(axis=0).argsort(axis=0) / (n_nodes - 1)
    return ((scaled + even) / 2).round(3).tolist()


def _distances(n_nodes: int, links: Sequence[tuple[int, int]]) -> np.ndarray:
    """The lengths of the shortest paths, by Floyd and Warshall's method."""
    distances = np.full((n_nodes, n_nodes), float(FARTHEST))
    np.fill_diagonal(distances, 0)
    for one, other in links:
        distances[one, other] = distances[other, one] = 1
    for via in range(n_nodes):
        distances = np.minimum(distances, distances[:, [via]] + distances[[via]])
    return distances


def _settle(points: np.ndarray, distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Stress majorization from several starts: the stress that remains in each, and the points."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    # The constant makes the Laplacian invertible, and changes nothing for centered points.
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(weights))
    strengths = weights * distances
    for _ in range(ROUNDS):
        x, y = points[..., 0], points[..., 1]
        apart = np.sqrt((x[:, :, None] - x[:, None]) ** 2 + (y[:, :, None] - y[:, None]) ** 2)
        pull = strengths / np.maximum(apart, 1e-9)
        points = inverse @ (pull.sum(axis=2, keepdims=True) * points - pull @ points)
    return (weights * (apart - distances) ** 2).sum(axis=(1, 2)), points
