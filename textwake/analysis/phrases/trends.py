"""Choose the phrases whose rise or fall has no duller explanation."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from textwake.analysis.phrases import counting, explanations, repeats, significance, subjects
from textwake.analysis.phrases.counting import Phrase
from textwake.analysis.phrases.explanations import Documents
from textwake.analysis.phrases.formulas import Formulas
from textwake.analysis.phrases.significance import CONFIRMING_Z
from textwake.analysis.phrases.texts import Texts

# Rarer phrases could hardly pass the test, and each one tested raises the bar for the rest.
LEAST_DOCUMENTS = 10
LEAST_SHARE = 0.001
LEAST_CHANGE = 2 / 3  # a straight line that doubles changes by this much of its mean
LEAST_RATIO = 1.5  # of the early and the late share
LEAST_PERIODS = 5  # with fewer, no period can be spared
LENGTH_STEP = 1.4  # texts within this factor of each other count as equally long
LEAST_VENUE = 10  # documents; smaller venues count as one
# A common, vague word has a large z for a slight change. So strength is z in full only for a change
# as large as a straight line's from zero, and for a phrase this prominent in titles and keywords.
FULL_CHANGE = 2
FULL_PROMINENCE = 3
LEAST_WEIGHT = 0.3  # for a phrase that is in no title


class Found(NamedTuple):
    words: Phrase
    documents: np.ndarray
    strength: float  # negative for a fall
    early_share: float
    late_share: float
    variants: list[Phrase]


def thirds(period_no: np.ndarray) -> tuple[int, int]:
    """The last period of the first third of the documents, and the first of the last third."""
    periods, sizes = np.unique(period_no, return_counts=True)
    before = sizes.cumsum()[:-1] / len(period_no)
    early, late = (np.abs(before - share).argmin() for share in (1 / 3, 2 / 3))
    return int(periods[early]), int(periods[late + 1])


def find(
    texts: Texts, documents: Documents, stop_words: Collection[str]
) -> tuple[list[Found], int]:
    """The phrases that changed, strongest first, and how many were tested."""
    least = max(LEAST_DOCUMENTS, int(LEAST_SHARE * texts.n_documents))
    phrases = counting.count(texts, stop_words, least)
    tested = subjects.candidates(
        phrases, stop_words, subjects.modifiers(phrases, texts, stop_words)
    )
    weight = np.clip(subjects.prominence(phrases)[tested] / FULL_PROMINENCE, LEAST_WEIGHT, 1)
    phrases = phrases.take(np.flatnonzero(tested))
    if not phrases.words:
        return [], 0

    has = phrases.matrix(texts.n_documents)
    z, change = _test(has, documents, texts.lengths)
    early, late, holds = _shares(has, documents.period_no, np.sign(z))
    del has
    strength = z * weight * np.minimum(np.abs(change) / FULL_CHANGE, 1)
    passed = np.flatnonzero(holds).tolist()
    passed = explanations.outside_boilerplate(phrases, passed, documents, stop_words)
    is_vouched = (phrases.n_headings >= subjects.LEAST_HEADINGS) & (weight > LEAST_WEIGHT)
    passed = explanations.without_manner(phrases, passed, texts, documents, is_vouched)
    passed = repeats.without_mere_acronyms(phrases, passed)

    found = []
    for sign in (1, -1):
        chosen = np.array([i for i in passed if sign * z[i] > 0], int)
        for head, variants in repeats.fold(phrases.take(chosen), sign * strength[chosen]).items():
            i = chosen[head]
            others = [phrases.words[chosen[variant]] for variant in variants]
            shares = early[i], late[i]
            found.append(
                Found(phrases.words[i], phrases.documents[i], strength[i], *shares, others)
            )
    formulas = Formulas(texts, documents.year)
    found = [
        row
        for row in found
        if not formulas.has(row.words, row.documents)
        and not explanations.is_of_few_authors(
            row.documents, documents, np.sign(row.strength), LEAST_DOCUMENTS
        )
    ]
    return sorted(found, key=lambda row: -abs(row.strength)), len(phrases.words)


def _test(has: csc_array, documents: Documents, lengths: np.ndarray) -> significance.Trend:
    """Each phrase's trend among texts of one length and venue. A failed check makes its z zero."""
    rows = np.flatnonzero(~documents.is_reply)
    has = has[rows] if documents.is_reply.any() else has
    period_no = documents.period_no[rows]
    time = significance.ranks(period_no)
    length = (np.log(lengths[rows].clip(1)) / np.log(LENGTH_STEP)).astype(int)
    form = 2 * length + documents.has_keywords[rows]
    venue = _large_venues(documents.venue_no[rows], period_no)

    overall = significance.trend(has, time, form)
    within = significance.trend(has, time, venue * (form.max() + 1) + form)
    lumps = np.sqrt(significance.design_effect(has, documents.parent_no[rows]))
    overall, within = (found._replace(z=found.z / lumps) for found in (overall, within))
    sign = np.sign(overall.z)
    passes = np.abs(overall.z) >= significance.critical_z(len(sign))
    passes &= sign * overall.change >= LEAST_CHANGE
    passes &= (sign * within.z >= CONFIRMING_Z) & (sign * within.change >= LEAST_CHANGE / 2)

    _, period, sizes = np.unique(period_no, return_inverse=True, return_counts=True)
    if len(sizes) >= LEAST_PERIODS:
        users = significance.counts_by(has[:, passes], period).toarray()
        passes[passes] = (
            significance.z_without_one_period(users, sizes, sign[passes]) >= CONFIRMING_Z
        )
    z = passes * sign * np.minimum(np.abs(overall.z), np.abs(within.z))
    return significance.Trend(z, overall.change)


def _large_venues(venue_no: np.ndarray, period_no: np.ndarray) -> np.ndarray:
    """Venues from 1, and 0 for those that can show no trend: too small, or of a single period."""
    sizes = np.bincount(venue_no)
    mean_period = np.bincount(venue_no, period_no) / sizes.clip(1)
    has_many_periods = np.bincount(venue_no, period_no != mean_period[venue_no]) > 0
    is_large = (sizes >= LEAST_VENUE) & has_many_periods
    return np.where(is_large[venue_no], venue_no + 1, 0)


def _shares(
    has: csc_array, period_no: np.ndarray, sign: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The early and the late share, and whether they bear the trend out and it has not turned."""
    early_until, late_from = thirds(period_no)
    third = (period_no > early_until).astype(int) + (period_no >= late_from)
    sizes = np.bincount(third)
    users = significance.counts_by(has, third).toarray()
    early, late = users[0] / sizes[0], users[2] / sizes[2]
    differs = np.maximum(early, late) >= LEAST_RATIO * np.minimum(early, late)
    lately = significance.trend(has, third.astype(float), third > 0).z
    return early, late, differs & (sign * (late - early) > 0) & (sign * lately > -CONFIRMING_Z)
