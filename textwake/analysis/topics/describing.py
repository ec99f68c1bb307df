"""Read the topics off a chain: their order, words, names and pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textwake.analysis.clusters import naming
from textwake.analysis.terms import Tokens
from textwake.analysis.topics.gibbs import Chain

NAMING_DOCUMENTS = 99


@dataclass(frozen=True)
class Topics:
    """One model's topics, largest first."""

    order: np.ndarray  # each topic's number in the chain
    sizes: np.ndarray  # in documents
    document_counts: np.ndarray  # topics by documents
    word_counts: np.ndarray  # topics by terms
    probabilities: np.ndarray  # topics by terms


def read(chain: Chain) -> Topics:
    sizes = (chain.document_counts / chain.lengths[:, None].clip(1)).sum(axis=0)
    order = np.argsort(-sizes, kind="stable")
    words = chain.word_counts.T[order]
    smoothed = words + np.float64(chain.beta)
    smoothed /= smoothed.sum(axis=1, keepdims=True)
    return Topics(order, sizes[order], chain.document_counts.T[order], words, smoothed)


def names(
    topics: Topics, tokens: Tokens, vocabulary: Sequence[str], idf: np.ndarray
) -> list[naming.Name]:
    """A word's count in the topic is weighted by the topic's part of its uses, and by its rarity.

    By count alone, the field's commonest words would name every topic.
    """
    scale = np.sqrt(idf + 0.1) / topics.word_counts.sum(axis=0).clip(1)
    found = []
    for words, documents in zip(topics.word_counts, topics.document_counts, strict=True):
        members = heaviest(documents, NAMING_DOCUMENTS)
        if len(members):
            found.append(naming.name(words**2 * scale, members, tokens, vocabulary))
        else:
            found.append(naming.Name([], ["(empty)"]))
    return found


def heaviest(counts: np.ndarray, n: int) -> np.ndarray:
    """The places of the `n` largest positive counts, largest first, then in order."""
    least = np.partition(counts, -n)[-n] if len(counts) > n else 1
    places = np.flatnonzero(counts >= max(least, 1))
    return places[np.argsort(-counts[places], kind="stable")[:n]]


def pair(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distribution's partner among the second, and their Jensen-Shannon divergence in bits."""
    from scipy.optimize import linear_sum_assignment

    first, second = first.astype(np.float32), second.astype(np.float32)
    divergences = np.stack([_entropy((row + second) / 2) for row in first])
    divergences -= np.add.outer(_entropy(first), _entropy(second)) / 2
    rows, partners = linear_sum_assignment(divergences)
    return partners, divergences[rows, partners].clip(0, 1)


def _entropy(rows: np.ndarray) -> np.ndarray:
    return -(rows * np.log2(rows)).sum(axis=1).astype(float)
