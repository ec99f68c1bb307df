"""Find the phrases that enough documents have, and the documents that have each.

A document has a phrase exactly when `wake.phrase_documents` says so: both read the same texts.
"""

import re
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array

from textwake.analysis.phrases.texts import BREAK, Texts
from textwake.analysis.text import postings
from textwake.analysis.text.postings import Uses

LONGEST = 4  # words

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Phrases:
    words: list[Phrase]
    documents: list[np.ndarray]  # those that have each phrase, in order
    in_heading: list[np.ndarray]  # whether each of those has it in its title or keywords

    @cached_property
    def n_documents(self) -> np.ndarray:
        return np.fromiter(map(len, self.documents), int)

    @cached_property
    def n_headings(self) -> np.ndarray:
        return np.fromiter(map(np.count_nonzero, self.in_heading), int)

    def take(self, chosen: Sequence[int] | np.ndarray) -> "Phrases":
        return Phrases(
            [self.words[phrase] for phrase in chosen],
            [self.documents[phrase] for phrase in chosen],
            [self.in_heading[phrase] for phrase in chosen],
        )

    def matrix(self, n_all: int) -> csc_array:
        """Documents by phrases, with a one for each use."""
        documents = np.concatenate(self.documents)
        offsets = np.append(0, self.n_documents.cumsum())
        if len(documents) < 2**31:
            offsets = offsets.astype(np.int32)
        ones = np.ones(len(documents), np.float32)
        return csc_array((ones, documents, offsets), (n_all, len(self.words)))


def plural(word: str) -> str:
    """The regular English plural. `wake.step_phrase_forms` has the same rule."""
    if not re.search(r"[a-z]{3}$", word):
        return word
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def count(texts: Texts, stop_words: Collection[str], least_documents: int) -> Phrases:
    """The phrases that neither start nor end with a stop word, nor start with a number.

    A phrase is only as common as its beginning, so each length extends the common ones before it.
    """
    may_end = np.array([word != BREAK and word not in stop_words for word in texts.spellings])
    may_start = may_end & [not word.isdigit() for word in texts.spellings]
    readings = _readings(texts)
    # A plural also counts for its singular, so they are counted together: by their first letters.
    keys = np.array([zlib.crc32(word[:2].encode()) for word in texts.spellings])

    def count_group(phrases: Uses) -> Phrases:
        counted = Phrases([], [], [])
        spelled: list[Phrase] = [()]
        for step in range(LONGEST):
            phrases = postings.extend(phrases, texts.ids[step:], readings, least_documents)
            parts = zip(phrases.beginnings.tolist(), phrases.lasts.tolist(), strict=True)
            spelled = [(*spelled[beginning], texts.spellings[last]) for beginning, last in parts]
            found = postings.by_document(phrases, least_documents, may_end[phrases.lasts])
            documents, in_heading = found.documents.copy(), found.title_counts > 0
            spans = [slice(*ends) for ends in pairwise(found.offsets.tolist())]
            counted.words.extend(spelled[phrase] for phrase in found.phrase_nos.tolist())
            counted.documents.extend(documents[span] for span in spans)
            counted.in_heading.extend(in_heading[span] for span in spans)
        return counted

    keys[~may_start] = -1
    groups = list(postings.in_groups(count_group, texts.ids, texts.edges, keys))
    every = Phrases(
        [words for group in groups for words in group.words],
        [documents for group in groups for documents in group.documents],
        [in_heading for group in groups for in_heading in group.in_heading],
    )
    # In order of spelling, so that ties do not depend on the groups.
    return every.take(sorted(range(len(every.words)), key=every.words.__getitem__))


def _readings(texts: Texts) -> np.ndarray:
    """Each word, and the words whose plural it is: "lenses" may be that of "lens" and "lense"."""
    readings = np.full((len(texts.spellings), 3), -1, np.int32)
    readings[1:, 0] = np.arange(1, len(readings))  # a break is in no phrase
    numbers = texts.numbers
    for word in (word for word in numbers if word.endswith("s")):
        for column, form in (1, word[:-1]), (2, word[:-2]), (2, word[:-3] + "y"):
            if form in numbers and plural(form) == word:
                readings[numbers[word], column] = numbers[form]
    return readings
