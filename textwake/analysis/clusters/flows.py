"""Cluster within windows of time, link the windows, and find births, splits, merges and ends.

k-means cuts even an unchanging collection differently in each window, so the shape of the links
proves nothing. An event also needs a node whose kind of document is far rarer in the window next
to it, and that is counted on the documents themselves, whatever clusters they are in.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.clusters import kmeans, stretches
from textwake.analysis.clusters.kmeans import Clustering
from textwake.analysis.clusters.trends import Share, critical_z

MOST_WINDOWS = 8
LEAST_WINDOW = 40  # documents
MOST_NODES = 30
DOCUMENTS_PER_NODE = 15
LEAST_NODE = 5
TOLERANCE = 2e-3  # looser than for the whole collection, whose clusters are a good start
SAME = 0.75  # clusters of one window that are this similar are one topic
RELATED = 0.5  # nodes that are less similar are never linked
RARER = 3  # how many times rarer a new node's kind of document was before


@dataclass(frozen=True)
class Window:
    periods: range
    documents: slice
    rows: csr_array
    nodes: Clustering


class Node(NamedTuple):
    window: int
    number: int


@dataclass(frozen=True)
class Link:
    source: Node
    target: Node
    n_documents: int
    similarity: float


@dataclass(frozen=True)
class Event:
    kind: str
    window: int  # the later of the two between which it happens
    node: Node
    others: list[Node]


def windows(rows: csr_array, period_no: np.ndarray, clustering: Clustering) -> list[Window]:
    """Each window starts from the whole collection's clusters, so they differ only with cause."""
    totals = np.bincount(period_no[clustering.labels >= 0], minlength=period_no[-1] + 1)
    wanted = int(np.clip(round(np.sqrt(totals.sum()) / 6), 2, MOST_WINDOWS))
    k = min(MOST_NODES, max(len(clustering.sizes), kmeans.default_clusters(totals.sum())))

    def window(ends: tuple[int, int]) -> Window:
        documents = slice(*np.searchsorted(period_no, ends))
        part = rows[documents]
        return Window(range(*ends), documents, part, _nodes(part, clustering.labels[documents], k))

    return list(blocks.on_threads(window, pairwise(stretches.cut(totals, wanted, LEAST_WINDOW))))


def connect(windows: list[Window]) -> tuple[list[Link], list[Event]]:
    """Link each node to the most similar node before it, and to the most similar after it."""
    z = critical_z(sum(len(window.nodes.sizes) for window in windows))
    links: list[Link] = []
    events: list[Event] = []
    for w, (before, after) in enumerate(pairwise(windows), start=1):
        similar = _similarities(before.nodes, after.nodes)
        is_best = (similar == similar.max(axis=0)) | (similar == similar.max(axis=1)[:, None])
        linked = is_best & (similar >= RELATED)
        weights = similar * linked
        links += _links(w, before, after, weights)
        for node, others in _changes(after, before, weights.T, z):
            events.append(_event("split" if others else "birth", w, node, others, w, w - 1))
        for node, others in _changes(before, after, weights, z):
            events.append(_event("merge" if others else "end", w, node, others, w - 1, w))
    return links, events


def _event(kind: str, w: int, node: int, others: list[int], near: int, far: int) -> Event:
    return Event(kind, w, Node(far if others else near, node), [Node(near, n) for n in others])


def _changes(
    near: Window, far: Window, weights: np.ndarray, z: float
) -> Iterator[tuple[int, list[int]]]:
    """Each new node of `near` that has no link, then each node of `far` that branches into one.

    With `near` the later window these are births and splits; with time reversed, ends and merges.
    """
    for node in np.flatnonzero(~weights.any(axis=1)).tolist():
        if _is_new(near, node, far, z):
            yield node, []
    for trunk, column in enumerate(weights.T):
        branches = np.flatnonzero(column)
        own = branches[weights[branches].argmax(axis=1) == trunk]
        if len(own) > 1 and any(_is_new(near, node, far, z) for node in own):
            yield trunk, own.tolist()


def _is_new(near: Window, node: int, far: Window, z: float) -> bool:
    """Are documents as close to the node as its median member far rarer in the next window?"""
    total = np.ascontiguousarray(near.nodes.sums[:, node])
    square = float(total @ total)
    dots, is_member = near.rows @ total, near.nodes.labels == node
    # A member is compared with the others alone, as an outsider is.
    cosines = (dots - is_member) / np.sqrt(np.maximum(square - is_member * (2 * dots - 1), 1e-9))
    least = np.median(cosines[is_member])
    here = Share.of((cosines >= least).sum(), near.nodes.sizes.sum(), z)
    there = Share.of((far.rows @ total >= least * np.sqrt(square)).sum(), far.nodes.sizes.sum(), z)
    return here.times(there) >= RARER


def _links(w: int, before: Window, after: Window, weights: np.ndarray) -> Iterator[Link]:
    for target in np.flatnonzero(weights.any(axis=0)):
        sources = np.flatnonzero(weights[:, target])
        members = np.flatnonzero(after.nodes.labels == target)
        sizes = np.array([len(members)])
        if len(sources) > 1:
            closest = (after.rows[members] @ kmeans.select(before.nodes, sources).centroids).argmax(
                1
            )
            sizes = np.bincount(closest, minlength=len(sources))
        for source, n in zip(sources.tolist(), sizes.tolist(), strict=True):
            similarity = min(1.0, float(weights[source, target]))
            yield Link(Node(w - 1, source), Node(w, int(target)), n, similarity)


def _nodes(rows: csr_array, labels: np.ndarray, k: int) -> Clustering:
    sizes = np.bincount(labels[labels >= 0], minlength=k)
    k = max(1, min(k, sizes.sum() // DOCUMENTS_PER_NODE))
    number = np.full(len(sizes) + 1, -1)
    number[np.argsort(-sizes, kind="stable")[:k]] = np.arange(k)
    nodes = kmeans.refine(rows, number[labels], k, TOLERANCE)
    kept = np.flatnonzero(nodes.sizes >= min(LEAST_NODE, nodes.sizes.max()))
    if len(kept) < k:
        nodes = kmeans.refine(rows, kmeans.select(nodes, kept).labels, len(kept), TOLERANCE)
    groups = _same_topics(_similarities(nodes, nodes))
    sums = nodes.sums @ (groups[:, None] == np.arange(groups.max() + 1)).astype(np.float32)
    nodes = Clustering(np.append(groups, -1)[nodes.labels], sums)
    return kmeans.select(nodes, np.argsort(-nodes.sizes, kind="stable"))


def _same_topics(similar: np.ndarray) -> np.ndarray:
    """Number groups of clusters that are all alike: k-means cuts a topic up if `k` is too high."""
    groups = np.arange(len(similar))
    np.fill_diagonal(similar, -1)
    while similar.max() >= SAME:
        first, second = np.unravel_index(similar.argmax(), similar.shape)
        groups[groups == second] = first
        similar[first] = similar[:, first] = np.minimum(similar[first], similar[second])
        similar[second] = similar[:, second] = -1
    return np.unique(groups, return_inverse=True)[1]


def _similarities(one: Clustering, other: Clustering) -> np.ndarray:
    """The cosines of the topics behind the clusters.

    A small cluster's centroid is mostly its members' own words, which would make it like no other.
    Leaving each member's product with itself out of the length removes that bias.
    """

    def lengths(nodes: Clustering) -> np.ndarray:
        sizes = nodes.sizes
        return np.sqrt(
            np.maximum(nodes.lengths**2 - sizes, 1e-6) * sizes / np.maximum(sizes - 1, 1)
        )

    return one.sums.T @ other.sums / np.outer(lengths(one), lengths(other))
