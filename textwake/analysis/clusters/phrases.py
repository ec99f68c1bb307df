"""Grow a word into the phrase in which a group of documents uses it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from textwake.analysis.kernels import kernel
from textwake.analysis.text.stems import Stems
from textwake.analysis.text.terms import Tokens

SAMPLE_DOCUMENTS = 200
SAMPLE_TOKENS = 40_000
LONGEST_PHRASE = 5
LEAST_DOCUMENTS = 3
EXAMPLES = 8
# A phrase takes in a neighbor that stands beside this share of its uses.
USUAL = 0.45
# A lone word needs less if the neighbor is a heavy term too: "volume" and "rendering".
USUAL_BETWEEN_HEAVY = 0.25
# A word that another follows in this share of its uses is a modifier, as "virtual" is. Then the
# commonest that follows it will do, if it has `USUAL_AFTER_MODIFIER`.
MODIFIER = 0.75
USUAL_AFTER_MODIFIER = 0.12
# Titles have the names of things, in full.
TITLE_WEIGHT = 3


class Phrase(NamedTuple):
    terms: list[int]
    examples: list[int]  # documents that use it
    title_share: float  # of the documents that use the word, those with it in their title
    is_unfinished: bool  # it is a lone modifier, or the start of something longer, like an address


class Sample:
    """The tokens of documents spread evenly over a group. All forms of a word count as one."""

    def __init__(
        self, members: np.ndarray, tokens: Tokens, stems: Stems, heavy: Iterable[int]
    ) -> None:
        """`heavy` has the terms that weigh most in the group."""
        members = members[:: 1 + len(members) // SAMPLE_DOCUMENTS]
        starts = tokens.offsets[members]
        lengths = np.minimum(tokens.offsets[members + 1] - starts, SAMPLE_TOKENS // len(members))
        places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
        positions = np.repeat(starts, lengths) + places
        self._documents = np.repeat(members.astype(np.int64), lengths)
        self._terms = tokens.terms[positions].astype(np.int32, copy=False)
        self._in_title = places < np.repeat(tokens.title_lengths[members], lengths)
        self._joins_last = np.append(tokens.adjacent[positions] & (places > 0), False)
        self._numbering, self._stems = stems, stems.numbers(self._terms)
        heavy_stems = stems.numbers(np.fromiter(heavy, int))
        self._is_heavy = np.zeros(len(stems), bool)
        self._is_heavy[heavy_stems] = True
        self._tallies = np.zeros(len(stems), np.int32)

    def phrase_around(self, term: int) -> Phrase | None:
        """A heavy term in its usual company, or None if the sample has no form of it."""
        starts = np.flatnonzero(self._stems == self._numbering.known[term])
        if not len(starts):
            return None
        in_titles = len(set(self._documents[starts[self._in_title[starts]]].tolist()))
        title_share = in_titles / (len(set(self._documents[starts].tolist())) + 1)
        tokens = self._terms, self._stems, self._documents, self._in_title, self._joins_last
        n, length, is_unfinished = _grow(starts, *tokens, self._is_heavy, self._tallies)
        users = sorted(set(self._documents[starts[:n]].tolist()))
        first = _commonest_form(starts[:n], length, self._terms)
        terms = self._terms[first : first + length].tolist()
        return Phrase(terms, users[:: 1 + len(users) // EXAMPLES], title_share, is_unfinished)


@kernel()
def _grow(
    starts: np.ndarray,
    terms: np.ndarray,
    stems: np.ndarray,
    documents: np.ndarray,
    in_title: np.ndarray,
    joins_last: np.ndarray,
    is_heavy: np.ndarray,
    tallies: np.ndarray,
) -> tuple[int, int, bool]:
    """Let the word at `starts` take in its usual neighbors, one at a time.

    Returns the phrase's number of uses, whose starts it moves to the front, its length, and whether
    it is unfinished. `tallies` is scratch, and stays zero.
    """
    n, length = len(starts), 1
    n_followed = 0
    for i in range(n):
        n_followed += joins_last[starts[i] + 1]
    is_modifier = n_followed / n >= MODIFIER

    while True:
        total = 0
        for i in range(n):
            total += TITLE_WEIGHT if in_title[starts[i]] else 1
        best_stem, best_step, most = -1, 0, 0.0
        for step in (length, -1):
            stem, weight, n_documents = _commonest_neighbor(
                starts[:n], step, terms, stems, documents, in_title, joins_last, tallies
            )
            is_new = True
            for at in range(starts[0], starts[0] + length):
                is_new &= stems[at] != stem
            if n_documents < LEAST_DOCUMENTS or not is_new:
                continue
            needed = USUAL
            if length == 1 and is_heavy[stem]:
                needed = USUAL_BETWEEN_HEAVY
            if length == 1 and step > 0 and is_modifier:
                needed = USUAL_AFTER_MODIFIER
            if weight / total >= max(needed, most):
                best_stem, best_step, most = stem, step, weight / total
        if best_stem < 0 or length == LONGEST_PHRASE:
            return n, length, best_stem >= 0 or (length == 1 and is_modifier)

        n_kept = 0
        for i in range(n):
            start = starts[i]
            if joins_last[start + max(best_step, 0)] and stems[start + best_step] == best_stem:
                starts[n_kept] = start + min(best_step, 0)
                n_kept += 1
        n, length = n_kept, length + 1


@kernel()
def _commonest_neighbor(
    starts: np.ndarray,
    step: int,
    terms: np.ndarray,
    stems: np.ndarray,
    documents: np.ndarray,
    in_title: np.ndarray,
    joins_last: np.ndarray,
    tallies: np.ndarray,
) -> tuple[int, int, int]:
    """The heaviest stem that is joined to the phrase at this step, its weight and its documents."""
    joint = max(step, 0)
    stem, weight, first_term = -1, 0, 0
    for start in starts:
        if joins_last[start + joint]:
            tallies[stems[start + step]] += TITLE_WEIGHT if in_title[start + step] else 1
    for start in starts:
        if joins_last[start + joint]:
            own, term = tallies[stems[start + step]], terms[start + step]
            # A tie goes to the commoner term.
            if own > weight or (own == weight and term < first_term):
                stem, weight, first_term = stems[start + step], own, term
    n_documents, last = 0, -1
    for start in starts:
        if joins_last[start + joint]:
            tallies[stems[start + step]] = 0
            if stems[start + step] == stem and documents[start] != last:
                n_documents, last = n_documents + 1, documents[start]
    return stem, weight, n_documents


@kernel()
def _commonest_form(starts: np.ndarray, length: int, terms: np.ndarray) -> int:
    """Where the phrase first has its commonest terms. Starts are struck out as they are counted."""
    best, most = 0, 0
    for i in range(len(starts)):
        first, n_alike = starts[i], 0
        if first < 0:
            continue
        for j in range(i, len(starts)):
            is_alike = starts[j] >= 0
            for step in range(length):
                is_alike = is_alike and terms[starts[j] + step] == terms[first + step]
            if is_alike:
                n_alike, starts[j] = n_alike + 1, -1
        if n_alike > most:
            best, most = first, n_alike
    return best
