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
from scipy.special import bdtrc

from textwake.analysis import blocks
from textwake.analysis.clusters import kmeans, likeness, time_bins
from textwake.analysis.clusters.kmeans import Clustering

MOST_WINDOWS = 8
# The number of windows grows with the root of the size, so that their own sizes grow too.
DOCUMENTS_FOR_ONE_WINDOW = 36
LEAST_WINDOW = 40  # documents
MOST_NODES = 30
DOCUMENTS_PER_NODE = 15
LEAST_NODE = 5
TOLERANCE = 2e-3  # looser than for the whole collection, whose clusters are a good start
SAME = 0.75  # clusters of one window that are this similar are one topic
RELATED = 0.5  # nodes that are less similar are never linked
CHANCE = 0.025  # that any node is called new without being so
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


def find_windows(rows: csr_array, period_no: np.ndarray, clustering: Clustering) -> list[Window]:
    """Each window starts from the whole collection's clusters, so they differ only with cause."""
    totals = np.bincount(period_no[clustering.labels >= 0], minlength=period_no[-1] + 1)
    wanted = int(np.clip(round(np.sqrt(totals.sum() / DOCUMENTS_FOR_ONE_WINDOW)), 2, MOST_WINDOWS))
    k = min(MOST_NODES, max(len(clustering.sizes), kmeans.default_clusters(totals.sum())))

    def window(ends: tuple[int, int]) -> Window:
        documents = slice(*np.searchsorted(period_no, ends))
        part = rows[documents]
        return Window(range(*ends), documents, part, _nodes(part, clustering.labels[documents], k))

    return list(blocks.on_threads(window, pairwise(time_bins.cut(totals, wanted, LEAST_WINDOW))))


def connect(windows: list[Window]) -> tuple[list[Link], list[Event]]:
    """Link each node to the most similar node before it, and to the most similar after it."""
    level = CHANCE / sum(len(window.nodes.sizes) for window in windows)  # Bonferroni
    links: list[Link] = []
    events: list[Event] = []
    for w, (before, after) in enumerate(pairwise(windows), start=1):
        similar = likeness.cosines(before.nodes, after.nodes)
        is_best = (similar == similar.max(axis=0)) | (similar == similar.max(axis=1)[:, None])
        linked = is_best & (similar >= RELATED)
        weights = similar * linked
        links += _links(w, before, after, weights)
        for node, others in _changes(after, before, weights.T, level):
            if others:
                events.append(Event("split", w, Node(w - 1, node), [Node(w, n) for n in others]))
            else:
                events.append(Event("birth", w, Node(w, node), []))
        for node, others in _changes(before, after, weights, level):
            if others:
                events.append(Event("merge", w, Node(w, node), [Node(w - 1, n) for n in others]))
            else:
                events.append(Event("end", w, Node(w - 1, node), []))
    return links, events


def _changes(
    near: Window, far: Window, weights: np.ndarray, level: float
) -> Iterator[tuple[int, list[int]]]:
    """Each new node of `near` that has no link, then each node of `far` that branches into one.

    With `near` the later window these are births and splits; with time reversed, ends and merges.
    """
    for node in np.flatnonzero(~weights.any(axis=1)).tolist():
        if _is_new(near, node, far, level):
            yield node, []
    for trunk, column in enumerate(weights.T):
        branches = np.flatnonzero(column)
        own = branches[weights[branches].argmax(axis=1) == trunk]
        if len(own) > 1 and any(_is_new(near, node, far, level) for node in own):
            yield trunk, own.tolist()


def _is_new(near: Window, node: int, far: Window, level: float) -> bool:
    """Are documents as close to the node as its median member far rarer in the next window?"""
    n_here, n_there = likeness.n_as_close(near.nodes, node, near.rows, far.rows)
    all_here, all_there = near.nodes.sizes.sum(), far.nodes.sizes.sum()
    # If they were as common in both, they would fall between the windows as all documents do.
    chance = bdtrc(n_here - 1, n_here + n_there, all_here / (all_here + all_there))
    return n_here / all_here >= RARER * n_there / all_there and chance < level


def _links(w: int, before: Window, after: Window, weights: np.ndarray) -> Iterator[Link]:
    for target in np.flatnonzero(weights.any(axis=0)):
        sources = np.flatnonzero(weights[:, target])
        members = np.flatnonzero(after.nodes.labels == target)
        sizes = np.array([len(members)])
        if len(sources) > 1:
            centroids = kmeans.select(before.nodes, sources).centroids
            closest = (after.rows[members] @ centroids).argmax(axis=1)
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
    return kmeans.largest_first(likeness.join_alike(nodes, SAME))
