"""Recall: the share of the true nearest neighbors that an approximate search finds."""

from typing import Any

import numpy as np

SAMPLE = 1000
PROMISED = 0.98
LEAST = 0.984  # on the sample, which leaves room for its error
AIMED = 0.986  # by a search that foresees its recall only up to rounding
ROUNDING = 1e-6  # of a cosine in float32


def lowest(found: np.ndarray, true: np.ndarray) -> float:
    """The least, over all k, of the share of the first k that are as close as the true kth.

    Both hold similarities, best first, and zero past a row's last match.
    """
    shares = []
    for k in range(1, true.shape[1] + 1):
        is_wanted = true[:, :k] != 0
        is_close = (found[:, :k] != 0) & (found[:, :k] >= true[:, [k - 1]] - 2 * ROUNDING)
        if is_wanted.any():
            shares.append(float(is_close[is_wanted].mean()))
    return min(shares, default=1.0)


def exact() -> dict[str, Any]:
    """A stage's details for an exact search."""
    return {"search": "exact", "recall": 1.0}


def approximate(recall: float, sample: np.ndarray) -> dict[str, Any]:
    return {"search": "approximate", "recall": round(recall, 4), "recall_sample": len(sample)}
