"""Fit ToT and TIOT from one burn-in, with defaults that suit the collection."""

from collections.abc import Mapping

import numpy as np

from textwake.analysis.terms import Tokens
from textwake.analysis.topics.gibbs import Chain
from textwake.analysis.topics.models import Evidence, Model
from textwake.messages import track

SWEEPS = 200
ALPHA = 0.1
BETA = 0.01
# The share of the sweeps that each model makes on its own. The rest are plain LDA, and shared.
OWN_SWEEPS = 0.2
LONGEST_DOCUMENT = 5000


def default_topics(n_documents: int) -> int:
    return max(2, min(round(2.4 * n_documents**0.25), n_documents // 10, 48))


def shortened(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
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


def fit(chain: Chain, evidence: Mapping[str, Evidence], sweeps: int) -> dict[str, Model]:
    """Each model's chain is `sweeps` long. The last of them takes over `chain`.

    Words decide the topics' outlines, so the shared start costs nothing, and it gives both models
    the same topics to compare.
    """
    own = max(1, round(OWN_SWEEPS * sweeps))
    for _ in track(range(sweeps - own), "Finding topics"):
        chain.sweep()
    chains = [*(chain.fork() for _ in range(len(evidence) - 1)), chain]
    models = {name: Model(c, evidence[name]) for name, c in zip(evidence, chains, strict=True)}
    for name, model in models.items():
        for _ in track(range(own), f"Fitting {name}"):
            model.sweep()
    return models
