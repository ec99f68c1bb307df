"""Drop the phrases that changed because of boilerplate, a manner of writing or a few authors."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array, lil_array

from textwake.analysis.phrases import counting, margins, significance
from textwake.analysis.phrases.counting import Phrases
from textwake.analysis.phrases.significance import CONFIRMING_Z
from textwake.analysis.phrases.texts import Texts

# The least share of a phrase's documents that have it in their own words.
OUTSIDE_BOILERPLATE = 0.75
SHORTEST_TERM = 3  # letters; a shorter word of a phrase may well be no term
LEAST_REPETITION = 1.5  # times an average word's, for a subject in a collection without titles
ONE_VENUE = 0.95  # a subject reaches other venues; a journal's formula all but never does
# If so few authors wrote this share of a phrase's documents, the others must show its trend too.
FEW_AUTHORS, THEIR_SHARE = 3, 2 / 3


@dataclass(frozen=True)
class Documents:
    period_no: np.ndarray
    year: np.ndarray
    venue_no: np.ndarray
    author_no: np.ndarray  # the first; a text without one has its own
    has_keywords: np.ndarray
    is_reply: np.ndarray  # it continues a thread, so it is no independent evidence
    parent_no: np.ndarray  # the same for all passages of one text
    counts: csr_array  # documents by terms, which leave out boilerplate and markup
    term_words: csc_array  # terms by their words: "x-ray" has two
    words: dict[str, int]  # each word's column in that


def is_of_few_authors(users: np.ndarray, documents: Documents, sign: float, least: int) -> bool:
    """Whether a trend is gone without a few authors, or fewer than `least` documents are left.

    Where they wrote most documents of its time, their trends are the collection's.
    """
    users = users[~documents.is_reply[users]]
    authors, n_written = np.unique(documents.author_no[users], return_counts=True)
    foremost = np.argsort(-n_written, kind="stable")[:FEW_AUTHORS]
    if n_written[foremost].sum() < THEIR_SHARE * len(users):
        return False
    is_other = ~documents.is_reply & ~np.isin(documents.author_no, authors[foremost])
    n_others = np.bincount(documents.period_no, is_other)
    n_all = np.bincount(documents.period_no, ~documents.is_reply)
    periods = documents.period_no[users]
    if (n_others[periods] / n_all[periods]).mean() <= 0.5:
        return False
    has = np.zeros((len(is_other), 1), np.float32)
    has[users] = 1
    has, time = has[is_other], significance.ranks(documents.period_no[is_other])
    [z] = significance.trend(csc_array(has), time, np.zeros(len(time), int)).z
    return bool(has.sum() < least or sign * z < CONFIRMING_Z)


def without_manner(
    phrases: Phrases, passed: list[int], texts: Texts, documents: Documents, is_vouched: np.ndarray
) -> list[int]:
    """Titles vouch for a subject. Other phrases may be boilerplate, or a turn of speech."""
    doubtful = [i for i in passed if not is_vouched[i]]
    marginal = margins.marginal([phrases.words[i] for i in doubtful], texts)
    dropped = {i for i in doubtful if phrases.words[i] in marginal}
    dropped |= {i for i in doubtful if _is_house_style(phrases.documents[i], documents.venue_no)}
    if not phrases.n_headings.any():
        dwelt_on = _dwelt_on(documents)
        dropped |= {i for i in passed if dwelt_on.isdisjoint(phrases.words[i])}
    return [i for i in passed if i not in dropped]


def _is_house_style(users: np.ndarray, venue_no: np.ndarray) -> bool:
    """Whether nearly all of a phrase's users are in one venue, and most documents are not."""
    by_venue = np.bincount(venue_no[users])
    is_own = venue_no == by_venue.argmax()
    return bool(by_venue.max() >= ONE_VENUE * len(users) and 2 * is_own.sum() < len(venue_no))


def _dwelt_on(documents: Documents) -> set[str]:
    """The words that a text says again, as it does those of its subject."""
    counts = documents.counts @ documents.term_words
    n_users, n_repeating = (counts > 0).sum(axis=0), (counts > 1).sum(axis=0)
    enough = LEAST_REPETITION * n_repeating.sum() / n_users.sum() * n_users
    return {word for word, i in documents.words.items() if n_repeating[i] >= enough[i]}


def outside_boilerplate(
    phrases: Phrases, chosen: list[int], documents: Documents, stop_words: Collection[str]
) -> list[int]:
    """The phrases whose words are mostly terms where they occur, which boilerplate's are not."""
    words = {word for phrase in chosen for word in phrases.words[phrase]}
    words = {word for word in words if word not in stop_words and not word.isdigit()}
    users = _users_as_terms([word for word in words if len(word) >= SHORTEST_TERM], documents)

    def is_outside(phrase: int) -> bool:
        doubtful = phrases.documents[phrase][~phrases.in_heading[phrase]]
        own = doubtful
        for word in users.keys() & phrases.words[phrase]:
            own = own[_are_among(own, users[word])]
        n_lost = len(doubtful) - len(own)
        return bool(1 - n_lost / phrases.n_documents[phrase] >= OUTSIDE_BOILERPLATE)

    return list(filter(is_outside, chosen))


def _users_as_terms(words: list[str], documents: Documents) -> dict[str, np.ndarray]:
    """The documents that have each word, or its plural, in one of their terms."""
    forms = lil_array((documents.term_words.shape[1], len(words)), dtype=np.float32)
    for column, word in enumerate(words):
        for form in documents.words.keys() & {word, counting.plural(word)}:
            forms[documents.words[form], column] = 1
    # Of one type with the counts, so that those are not copied.
    terms = (documents.term_words @ forms).tocsr().astype(documents.counts.dtype)
    users = (documents.counts @ terms).tocsc()
    return dict(zip(words, np.split(users.indices, users.indptr[1:-1]), strict=False))


def _are_among(values: np.ndarray, ascending: np.ndarray) -> np.ndarray:
    return ascending.searchsorted(values, "right") > ascending.searchsorted(values)
