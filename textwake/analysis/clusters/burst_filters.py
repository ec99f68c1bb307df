"""Tell the bursts that are about a topic from those of style, and from repeats of one another."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from textwake.analysis.clusters.bursts import HIGHEST_SHARE, Burst
from textwake.analysis.text.stems import stem

OFTEN_IN_TITLES = 2.5  # times the rate of an average term
LEAST_TITLES = 3  # fewer are not often, whatever the rate
ALSO_IN_TITLES = 0.75  # enough for a term that is also repeated or concentrated
TELLING_TITLES = 0.05  # the share of bursts that titles must show, or they are mere labels
REPEATED = 0.22  # the share of its documents that use a term again, beyond chance
CONCENTRATED = 0.6  # the divergence, in nats, of a term that gathers in a few clusters
COVERS = 0.4  # a burst repeats another that has this share of its documents


def is_topical(
    bursts: Sequence[Burst], labels: np.ndarray, period_no: np.ndarray, title_rate: float
) -> np.ndarray:
    """What a document is about shows in its title, or is said twice, or goes with a cluster.

    Fashions of phrasing and licence lines do none of that. Scanning errors and cited names are
    repeated, but never reach a title.
    """
    mixes = np.zeros((period_no[-1] + 1, labels.max() + 2))
    np.add.at(mixes, (period_no, labels), 1)
    is_dwelt_on = np.array(
        [
            _repetition(burst, mixes[burst.start : burst.end + 1].sum()) >= REPEATED
            or _concentration(burst, labels, period_no, mixes) >= CONCENTRATED
            for burst in bursts
        ],
        bool,
    )
    titles = np.array([burst.n_titles for burst in bursts])
    usual = title_rate * np.array([len(burst.documents) for burst in bursts])
    in_titles = (titles > 0) & (titles >= ALSO_IN_TITLES * usual)
    if in_titles.sum() <= TELLING_TITLES * len(bursts):
        return is_dwelt_on
    return (in_titles & is_dwelt_on) | (titles >= np.maximum(LEAST_TITLES, OFTEN_IN_TITLES * usual))


def is_repeat(bursts: Sequence[Burst], vocabulary: Sequence[str]) -> np.ndarray:
    """Which of these bursts, strongest first, say again what another says better."""
    words = [[vocabulary[word] for word in burst.words] for burst in bursts]
    joined = [stem("".join(parts)) for parts in words]  # "back propagation", "backpropagation"
    stems = [{whole, *map(stem, parts)} for whole, parts in zip(joined, words, strict=True)]
    repeats, stand_ins = _words_within_pairs(bursts)
    kept: defaultdict[str, list[int]] = defaultdict(list)

    def says_the_same(i: int, stronger: int) -> bool:
        one, other = bursts[i], bursts[stronger]
        if one.start > other.end or other.start > one.end:
            return False
        size = max(len(one.documents), len(other.documents) if i in stand_ins else 0)
        return joined[i] == joined[stronger] or _n_shared(one, [other]) >= COVERS * size

    for i in np.flatnonzero(~repeats).tolist():
        repeats[i] = any(says_the_same(i, j) for key in stems[i] for j in kept[key])
        if not repeats[i]:
            for key in stems[i]:
                kept[key].append(i)
    return repeats


def _words_within_pairs(bursts: Sequence[Burst]) -> tuple[np.ndarray, set[int]]:
    """The words that mostly burst as part of a pair, and the pairs that stand for them."""
    pairs_with = defaultdict(list)
    for i, burst in enumerate(bursts):
        if len(burst.words) == 2:
            for word in burst.words:
                pairs_with[word].append(i)

    def is_covered(burst: Burst, pairs: list[int]) -> bool:
        others = [bursts[i] for i in pairs]
        enough = COVERS * len(burst.documents)
        if sum(len(other.documents) for other in others) < enough:
            return False  # without the slower count
        return _n_shared(burst, others) >= enough

    words = {i: burst for i, burst in enumerate(bursts) if len(burst.words) == 1}
    stand_ins: set[int] = set()
    for burst in words.values():
        stand_ins.update(i for i in pairs_with[burst.words[0]] if is_covered(burst, [i]))
    covered = np.zeros(len(bursts), bool)
    for i, burst in words.items():
        pairs = [pair for pair in pairs_with[burst.words[0]] if pair in stand_ins]
        covered[i] = is_covered(burst, pairs)
    return covered, stand_ins


def _n_shared(burst: Burst, others: Sequence[Burst]) -> int:
    is_shared = np.zeros(len(burst.documents), bool)
    for other in others:
        places = np.searchsorted(burst.documents, other.documents)
        is_shared[places[burst.documents.take(places, mode="clip") == other.documents]] = True
    return int(is_shared.sum())


def _repetition(burst: Burst, n_all: float) -> float:
    """The share of its documents that use the term again, beyond a Poisson count as common."""
    share = min(len(burst.documents) / n_all, HIGHEST_SHARE)
    once = -np.log1p(-share) * (1 - share) / share
    return 1 - (1 - burst.n_repeating / len(burst.documents)) / once


def _concentration(
    burst: Burst, labels: np.ndarray, period_no: np.ndarray, mixes: np.ndarray
) -> float:
    """The divergence of its documents' clusters from those of their periods, less chance's part."""
    n = len(burst.documents)
    periods = np.bincount(period_no[burst.documents], minlength=len(mixes))
    expected = periods / np.maximum(mixes.sum(axis=1), 1) @ mixes
    seen = np.bincount(labels[burst.documents] % len(expected), minlength=len(expected))
    divergence = seen[seen > 0] @ np.log(seen[seen > 0] / expected[seen > 0])
    return (divergence - (np.minimum(expected, 1).sum() - 1) / 2) / n
