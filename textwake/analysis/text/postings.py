"""Find the documents that use each word and phrase. A phrase is a shorter one and one more word.

The uses of a phrase lie together, in reading order. A counting sort by the word that follows
splits them into the uses of longer phrases, so nothing is hashed or compared.

A text is in two fields: field 2d is the title of document d, and 2d + 1 the rest.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel

GROUP_TOKENS = 1_000_000  # counted at a time, which bounds the memory
MOST_GROUPS = 64  # each takes a quick pass over all tokens
# A use is one number: the place of its first word, and its field in these low bits.
FIELD_BITS = 28
FIELD_MASK = (1 << FIELD_BITS) - 1
NOWHERE = -1 << FIELD_BITS  # the place of a use that is not to be extended

Result = TypeVar("Result")


class Uses(NamedTuple):
    """Phrase `i` is phrase `beginnings[i]` of the shorter ones, followed by the word `lasts[i]`."""

    uses: np.ndarray
    offsets: np.ndarray  # in `uses`, by phrase
    beginnings: np.ndarray
    lasts: np.ndarray


class Postings(NamedTuple):
    """Phrase `phrase_nos[i]` is in `documents[offsets[i]:offsets[i + 1]]`, which are in order."""

    phrase_nos: np.ndarray
    offsets: np.ndarray
    documents: np.ndarray
    counts: np.ndarray  # per posting: the phrase's uses
    title_counts: np.ndarray  # per posting: those in the title


def in_groups(
    work: Callable[[Uses], Result], words: np.ndarray, fields: np.ndarray, keys: np.ndarray
) -> Iterator[Result]:
    """Do `work` on the empty phrase, with a use before each token, for some words at a time.

    `fields` has the fields' offsets in `words`. Words with one key stay together, and those whose
    key is negative are left out.
    """
    n_groups = min(MOST_GROUPS, 1 + len(words) // GROUP_TOKENS)
    groups = np.where(keys >= 0, keys % n_groups, n_groups).astype(np.uint8)[words]

    def in_group(group: int) -> Result:
        uses = np.flatnonzero(groups == group)
        _add_fields(uses, fields)
        nothing = np.full(1, -1, np.int32)
        return work(Uses(uses, np.array([0, len(uses)]), nothing, nothing))

    return blocks.on_threads(in_group, range(n_groups))


def as_written(n_words: int) -> np.ndarray:
    """The readings, for `extend`, in which each word is only itself."""
    return np.arange(n_words, dtype=np.int32)[:, None].copy()


def extend(shorter: Uses, words: np.ndarray, readings: np.ndarray, least: int) -> Uses:
    """The phrases of one more word that have `least` uses.

    `words` has the word to add at each place where a use starts, or -1. A row of `readings` lists
    the words that one counts as, padded with -1. Only its uses as itself can be extended again.
    """
    size = len(shorter.uses) * readings.shape[1]
    most = size // least
    uses, offsets = np.empty(size, np.int64), np.zeros(most + 1, np.int64)
    longer = Uses(uses, offsets, np.empty(most, np.int32), np.empty(most, np.int32))
    following = np.empty(len(shorter.uses), np.int32)
    tallies, met = np.zeros(len(readings), np.int64), np.empty(len(readings) + 1, np.int32)
    n = _extend(*shorter[:2], words, readings, least, following, tallies, met, *longer)
    return Uses(uses[: offsets[n]], offsets[: n + 1], longer.beginnings[:n], longer.lasts[:n])


def by_document(phrases: Uses, least: int, chosen: np.ndarray | None = None) -> Postings:
    """The postings of the phrases, or of the `chosen` ones, that `least` documents have."""
    phrase_nos = np.arange(len(phrases.lasts)) if chosen is None else np.flatnonzero(chosen)
    offsets = np.zeros(len(phrase_nos) + 1, np.int64)
    columns = [np.empty(len(phrases.uses), np.int32) for _ in range(3)]
    n = _by_document(phrases.uses, phrases.offsets, least, phrase_nos, offsets, *columns)
    return Postings(phrase_nos[:n], offsets[: n + 1], *(each[: offsets[n]] for each in columns))


@kernel()
def _add_fields(places: np.ndarray, fields: np.ndarray) -> None:
    """Turn ascending places into uses."""
    field = 0
    for i in range(len(places)):
        while fields[field + 1] <= places[i]:
            field += 1
        places[i] = places[i] << FIELD_BITS | field


@kernel()
def _extend(
    uses: np.ndarray,
    offsets: np.ndarray,
    words: np.ndarray,
    readings: np.ndarray,
    least: int,
    following: np.ndarray,
    tallies: np.ndarray,
    met: np.ndarray,
    new_uses: np.ndarray,
    new_offsets: np.ndarray,
    beginnings: np.ndarray,
    lasts: np.ndarray,
) -> int:
    """Fill the last four arrays, and return the number of phrases. The three before are scratch."""
    # A loop of its own, so that its many cache misses overlap.
    for i in range(len(uses)):
        following[i] = words[uses[i] >> FIELD_BITS] if uses[i] >= 0 else -1

    n = 0
    for phrase in range(len(offsets) - 1):
        n_met = 0
        for i in range(offsets[phrase], offsets[phrase + 1]):
            for r in range(readings.shape[1] if following[i] >= 0 else 0):
                word = readings[following[i], r]
                if word >= 0:
                    met[n_met] = word
                    n_met += tallies[word] == 0
                    tallies[word] += 1

        # From here on, a word's tally is where its next use goes, or -1 if it is too rare.
        for m in range(n_met):
            word = met[m]
            if tallies[word] < least:
                tallies[word] = -1
                continue
            beginnings[n], lasts[n] = phrase, word
            new_offsets[n + 1] = new_offsets[n] + tallies[word]
            tallies[word] = new_offsets[n]
            n += 1

        for i in range(offsets[phrase], offsets[phrase + 1]):
            for r in range(readings.shape[1] if following[i] >= 0 else 0):
                word = readings[following[i], r]
                if word >= 0 and tallies[word] >= 0:
                    use = uses[i] if word == following[i] else uses[i] | NOWHERE
                    new_uses[tallies[word]] = use
                    tallies[word] += 1
        for m in range(n_met):
            tallies[met[m]] = 0
    return n


@kernel()
def _by_document(
    uses: np.ndarray,
    use_offsets: np.ndarray,
    least: int,
    phrase_nos: np.ndarray,
    offsets: np.ndarray,
    documents: np.ndarray,
    counts: np.ndarray,
    title_counts: np.ndarray,
) -> int:
    """Fill the last four arrays, move the phrases that are kept to the front, and count those."""
    n = 0
    for p in range(len(phrase_nos)):
        phrase = phrase_nos[p]
        at, last, count, in_title = offsets[n] - 1, -1, 0, 0
        # Every use writes its posting again, since a branch for a new document would be slow.
        for i in range(use_offsets[phrase], use_offsets[phrase + 1]):
            field = uses[np.uint64(i)] & FIELD_MASK
            is_same = field >> 1 == last
            at += not is_same
            last = field >> 1
            count = count * is_same + 1
            in_title = in_title * is_same + (1 - (field & 1))
            documents[at], counts[at], title_counts[at] = last, count, in_title
        if at + 1 - offsets[n] >= least:
            phrase_nos[n], offsets[n + 1] = phrase, at + 1
            n += 1
    return n
