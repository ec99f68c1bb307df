"""Find the phrases that change only as part of a formula: a stock title, an advert or an event."""

import math
import re
from collections import Counter
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from textwake.analysis.phrases.counting import Phrase, plural
from textwake.analysis.phrases.texts import Texts
from textwake.analysis.text.passages import MULTIPLIER

SAMPLE = 40  # documents for each phrase
# A phrase is part of a formula if over half its documents have it in one run of this many words,
# which is more than the name of a subject has.
FORMULA_WORDS, FORMULA_SHARE = 7, 0.5
REACH = 2 * FORMULA_WORDS  # tokens on either side of a use, breaks and numbers among them
# It names an event if this share have it within so many tokens of about their own year, as in
# "SemEval-2021 Task 5".
EVENT_SHARE, YEAR_REACH = 0.75, 2
YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")


class Formulas:
    def __init__(self, texts: Texts, years: np.ndarray) -> None:
        self._texts, self._years = texts, years

    def has(self, words: Phrase, documents: np.ndarray) -> bool:
        """Whether the phrase, which is in these documents, is only part of a formula."""
        documents = documents[:: math.ceil(len(documents) / SAMPLE)]
        around, users = self._uses(words, documents)
        near = around[:, REACH - YEAR_REACH : REACH + len(words) + YEAR_REACH]
        is_dated = (np.abs(self._year_in[near] - self._years[users, None]) <= 1).any(axis=1)
        if len(set(users[is_dated].tolist())) >= EVENT_SHARE * len(documents):
            return True
        return self._n_alike(around, users, len(words)) > FORMULA_SHARE * len(documents)

    def _uses(self, words: Phrase, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A row for each use in these documents, with the tokens around it; and its document."""
        texts = self._texts
        starts, ends = texts.edges[2 * documents], texts.edges[2 * documents + 2]
        margin = np.zeros(REACH + len(words), np.int32)
        own = [part for span in map(slice, starts, ends) for part in (texts.ids[span], margin)]
        ids = np.concatenate([margin, *own])
        one, many = (texts.numbers.get(form, -1) for form in (words[-1], plural(words[-1])))
        places = np.flatnonzero((ids == one) | (ids == many)) - (len(words) - 1)
        for step, word in enumerate(words[:-1]):
            places = places[ids[places + step] == texts.numbers[word]]
        users = documents[np.searchsorted((ends - starts + len(margin)).cumsum(), places, "right")]
        return ids[places[:, None] + np.arange(-REACH, REACH + len(words))], users

    def _n_alike(self, around: np.ndarray, users: np.ndarray, length: int) -> int:
        """The most documents that have the phrase within one run of words."""
        n = FORMULA_WORDS - length
        before = self._first_words(around[:, REACH - 1 :: -1], n)[:, ::-1]
        after = self._first_words(around[:, REACH + length :], n)
        # A run is known by its other words, and by how many of them follow the phrase.
        others = sliding_window_view(np.hstack([before, after]), n, axis=1)
        uses, n_after = np.nonzero(others.all(axis=2))
        runs = np.zeros(len(uses), np.uint64)
        for column in (*others[uses, n_after].T, n_after):
            runs = (runs + column.astype(np.uint64)) * MULTIPLIER
        by_document = set(zip(runs.tolist(), users[uses].tolist(), strict=True))
        return max(Counter(run for run, _ in by_document).values(), default=0)

    def _first_words(self, tokens: np.ndarray, n: int) -> np.ndarray:
        """The first `n` words of each row, without breaks and numbers, and padded with zeros."""
        words = np.where(self._is_word[tokens], tokens, 0)
        places = np.argsort(words == 0, axis=1, kind="stable")[:, :n]
        return np.take_along_axis(words, places, axis=1)

    @cached_property
    def _is_word(self) -> np.ndarray:
        return np.array([word[0].isalpha() for word in self._texts.spellings])

    @cached_property
    def _year_in(self) -> np.ndarray:
        """The year that each word has in it, or 0."""
        found = (None if word.isalpha() else YEAR.search(word) for word in self._texts.spellings)
        return np.array([int(year[0]) if year else 0 for year in found])
