"""Read the topics off a chain: their order, words, names and pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textwake.analysis.clusters import naming
from textwake.analysis.text.stems import Stems
from textwake.analysis.text.terms import Tokens
from textwake.analysis.topics.gibbs import Chain

NAMING_DOCUMENTS = 199
LEAST_IDF = 0.1  # so that a topic of words that every document has still gets a name


@dataclass(frozen=True)
class Topics:
    """One model's topics."""

    order: np.ndarray  # each topic's number in the chain
    sizes: np.ndarray  # in documents
    document_counts: np.ndarray  # topics by documents
    word_counts: np.ndarray  # topics by terms
    probabilities: np.ndarray  # topics by terms


def read(chain: Chain, largest_first: bool) -> Topics:
    counts = chain.topical_counts()
    sizes = (counts / counts.sum(axis=1, keepdims=True).clip(1)).sum(axis=0, dtype=float)
    order = np.argsort(-sizes, kind="stable") if largest_first else np.arange(len(sizes))
    words = chain.word_counts.T[order]
    smoothed = words + np.float64(chain.beta)
    smoothed /= smoothed.sum(axis=1, keepdims=True)
    return Topics(order, sizes[order], counts.T[order], words, smoothed)


def names(
    topics: Topics, tokens: Tokens, vocabulary: Sequence[str], idf: np.ndarray
) -> list[naming.Name]:
    """A word weighs by its probability and its rarity, as it does in a cluster's centroid."""
    counts = topics.word_counts
    weights = counts / counts.sum(axis=1, keepdims=True).clip(1) * (idf + LEAST_IDF)
    members = [heaviest(documents, NAMING_DOCUMENTS) for documents in topics.document_counts]
    return naming.names(weights.T, members, tokens, Stems(vocabulary))


def heaviest(counts: np.ndarray, n: int) -> np.ndarray:
    """The places of the `n` largest positive counts, largest first, then in order."""
    least = np.partition(counts, -n)[-n] if len(counts) > n else 1
    places = np.flatnonzero(counts >= max(least, 1))
    return places[np.argsort(-counts[places], kind="stable")[:n]]


def pair(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distribution's closest among the second, by Jensen-Shannon divergence in bits.

    That lies between the squared Hellinger distance and 1 / ln 2 times it, so one matrix product
    rules out nearly every pair.
    """
    hellinger = 1 - np.sqrt(first) @ np.sqrt(second).T
    partners, divergences = [], []
    for row, bounds in zip(first, hellinger, strict=True):
        near = np.flatnonzero(bounds <= bounds.min() / np.log(2) + 1e-9)
        own = _entropy((row + second[near]) / 2) - (_entropy(row) + _entropy(second[near])) / 2
        partners.append(near[own.argmin()])
        divergences.append(own.min())
    return np.array(partners), np.clip(divergences, 0, 1)


def _entropy(rows: np.ndarray) -> np.ndarray:
    return -(rows * np.log2(rows)).sum(axis=-1)
