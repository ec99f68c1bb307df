"""Fit ToT and TIOT from one burn-in, with defaults that suit the collection."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from textwake.analysis.text.terms import Tokens
from textwake.analysis.topics.gibbs import Chain, Settings
from textwake.analysis.topics.models import Evidence, Model
from textwake.messages import track

SWEEPS = 200
ALPHA = 0.1
BETA = 0.1
# The share of the sweeps that each model makes on its own. The rest are plain LDA, and shared.
OWN_SWEEPS = 0.2
# The share of the burn-in that has spare topics.
SPARE_SWEEPS = 0.25
MOST_SPARE_TOPICS = 16
LONGEST_DOCUMENT = 5000
SAMPLE_TOKENS = 3_000_000
SAMPLE_TOKENS_A_TOPIC = 60_000


def default_topics(tokens: Tokens) -> int:
    """About 20 for 3,000 abstracts, and 30 for 30,000. A long text counts as a few abstracts."""
    lengths = np.diff(tokens.offsets)
    return max(2, min(round(0.85 * lengths.clip(0, 500).sum() ** 0.25), len(lengths) // 5, 48))


def fit(
    tokens: Tokens, settings: Settings, evidence: Mapping[str, Evidence], sweeps: int
) -> dict[str, Model]:
    """Each model's chain is `sweeps` long.

    Words decide the topics' outlines, so the shared start loses little, and it gives both models
    the same topics to compare.
    """
    own = max(1, round(OWN_SWEEPS * sweeps))
    chain = _burn_in(*_shortened(tokens), settings, sweeps - own)
    chains = [*(chain.fork() for _ in range(len(evidence) - 1)), chain]
    models = {name: Model(c, evidence[name]) for name, c in zip(evidence, chains, strict=True)}
    for name, model in models.items():
        for _ in track(range(own), f"Fitting {name}"):
            model.sweep()
    return models


def every(step: int, terms: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The terms and offsets of one document in `step`."""
    lengths = np.diff(offsets)
    sampled = np.repeat(np.arange(len(lengths)) % step == 0, lengths)
    return terms[sampled], np.append(0, lengths[::step].cumsum())


def _burn_in(terms: np.ndarray, offsets: np.ndarray, settings: Settings, sweeps: int) -> Chain:
    """Plain LDA. In a large collection, a sample spread over time is enough to find the topics.

    From a random start, a large topic often comes out as two while a rare one is missed, and more
    sweeps do not mend that. So it starts with spare topics, and then merges the most alike.
    """
    step = max(1, len(terms) // max(SAMPLE_TOKENS, SAMPLE_TOKENS_A_TOPIC * settings.n_topics))
    sample = every(step, terms, offsets)
    n_spare = min(settings.n_topics, MOST_SPARE_TOPICS)
    chain = Chain(*sample, replace(settings, n_topics=settings.n_topics + n_spare))
    for sweep in track(range(sweeps), "Finding topics"):
        if sweep == int(SPARE_SWEEPS * sweeps):
            chain = Chain(*sample, settings, _merged(chain.word_counts, settings.n_topics))
        chain.sweep()
    return Chain(terms, offsets, settings, chain.word_counts) if step > 1 else chain


def _merged(counts: np.ndarray, n_topics: int) -> np.ndarray:
    """Words by topics, after joining the closest by Hellinger distance, small ones first."""
    counts = counts.T.astype(float, order="C")
    sizes = counts.sum(axis=1).clip(1)
    roots = np.sqrt(counts / sizes[:, None])
    overlaps = roots @ roots.T
    left = np.ones(len(counts), bool)
    while left.sum() > n_topics:
        costs = (1 - overlaps) * np.minimum.outer(sizes, sizes).clip(0, sizes[left].mean() / 2)
        costs[~np.triu(np.outer(left, left), 1)] = np.inf
        kept, gone = np.unravel_index(costs.round(3).argmin(), costs.shape)
        counts[kept] += counts[gone]
        sizes[kept] += sizes[gone]
        left[gone] = False
        roots[kept] = np.sqrt(counts[kept] / sizes[kept])
        overlaps[kept] = overlaps[:, kept] = roots @ roots[kept]
    return counts[left].T


def _shortened(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Terms and offsets, with a long text thinned evenly: a book would outweigh a whole field."""
    lengths = np.diff(tokens.offsets)
    if lengths.max() <= LONGEST_DOCUMENT:
        return tokens.terms, tokens.offsets
    kept = np.ones(len(tokens.terms), bool)
    for d in np.flatnonzero(lengths > LONGEST_DOCUMENT):
        own = kept[tokens.offsets[d] : tokens.offsets[d + 1]]
        own[:] = False
        own[np.arange(LONGEST_DOCUMENT) * lengths[d] // LONGEST_DOCUMENT] = True
    return tokens.terms[kept], np.append(0, lengths.clip(0, LONGEST_DOCUMENT).cumsum())
