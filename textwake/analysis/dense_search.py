"""Nearest neighbors among unit vectors, by FAISS."""

from typing import Any

import faiss
import numpy as np

from textwake.analysis.ranking import Matches


def nearest(vectors: np.ndarray, k: int, seed: int) -> tuple[Matches, dict[str, Any]]:
    """Each row's `k` best matches among the other rows, and how they were found."""
    n = len(vectors)
    scores, rows = faiss.knn(vectors, vectors, k + 1, faiss.METRIC_INNER_PRODUCT)
    order = np.lexsort((rows, -scores, rows == np.arange(n)[:, None]), axis=1)[:, :k]
    rows, scores = np.take_along_axis(rows, order, 1), np.take_along_axis(scores, order, 1)
    rows[rows == np.arange(n)[:, None]] = -1
    return Matches(rows.astype(np.int32), np.where(rows < 0, 0, scores)), {"recall": 1.0}
