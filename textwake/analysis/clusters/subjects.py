"""Tell the clusters that have a subject from those that only share a way of writing.

k-means must put every document somewhere, so thanks, the manner of an era and all that fits nowhere
else make clusters too.
"""

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.clusters.kmeans import Clustering
from textwake.analysis.clusters.naming import heaviest_terms

HEAVY_TERMS = 10
# A subject's words weigh at least this many times as much in its cluster as in others of the time.
LEAST_CONTRAST = 2.5
# A text says its subject's words again: at least this share as often as those of a usual cluster.
LEAST_REPETITION = 0.5
# Where even a usual cluster's words are repeated less than this, texts are too short to tell.
TELLING_REPETITION = 0.2


def has_subject(
    clustering: Clustering, counts: csr_array, tfidf: csr_array, period_no: np.ndarray
) -> np.ndarray:
    contrast, repetition = measure(clustering, counts, tfidf, period_no)
    usual = np.median(repetition)
    is_dwelt_on = (repetition >= LEAST_REPETITION * usual) | (usual < TELLING_REPETITION)
    return is_dwelt_on & (contrast >= LEAST_CONTRAST)


def measure(
    clustering: Clustering, counts: csr_array, tfidf: csr_array, period_no: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's contrast, and the share of the users of its heavy terms that repeat them."""
    centroids = clustering.centroids
    heavy = heaviest_terms(centroids, HEAVY_TERMS)
    terms = np.unique(np.concatenate(heavy))
    uses, weights = blocks.on_threads(lambda rows: rows[:, terms].tocsc(), (counts, tfidf))
    repeated = (uses > 1).sum(axis=0) / np.diff(uses.indptr)
    contrast, repetition = np.empty((2, len(heavy)))
    for cluster, own in enumerate(heavy):
        centroid, places = centroids[own, cluster], np.searchsorted(terms, own)
        closeness = weights[:, places] @ centroid
        contrast[cluster] = _contrast(closeness, clustering.labels == cluster, period_no)
        repetition[cluster] = np.average(repeated[places], weights=centroid**2)
    return contrast, repetition


def _contrast(values: np.ndarray, is_member: np.ndarray, period_no: np.ndarray) -> float:
    """The members' total, over what as many other documents of the same periods have."""
    cells, n_cells = 2 * period_no.astype(np.intp) + is_member, 2 * (period_no.max() + 1)
    n_others, n_members = np.bincount(cells, minlength=n_cells).reshape(-1, 2).T
    of_others, of_members = np.bincount(cells, values, n_cells).reshape(-1, 2).T
    expected = n_members @ (of_others / n_others.clip(1))
    return float(of_members.sum() / expected) if expected else np.inf
