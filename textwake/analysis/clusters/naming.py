"""Name groups of documents as a reader would: by the phrases that set each apart from the rest."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from textwake.analysis.clusters.phrases import Phrase, Sample
from textwake.analysis.phrases.subjects import GENERAL
from textwake.analysis.text.stems import Stems, stem
from textwake.analysis.text.terms import Tokens

TERMS = 5
CANDIDATES = 25
LIGHTEST_CANDIDATE = 0.01  # of the heaviest term
COMMON_TERMS = 2000  # the first of the vocabulary, among which most heavy terms are
MOST_PARTS = 10  # a label never has to look further
LABEL_PARTS = 3
LABEL_LETTERS = 40
# A part is left out if it scores under this share of the first. A label still has two.
WEAKEST_PART = 0.2
# The share of a word's documents with it in their title counts between these limits.
TITLE_SHARES = 0.02, 0.3
# A word's weight counts by this power of the group's part of its weight in all groups.
EXCLUSIVITY = 0.6
SHORTEST_ROOT = 4  # letters that two words must share at one end to be alike: "ship", "shipwreck"
# A phrase that needs another word, as "dimensional" does, says little alone.
UNFINISHED = 0.6
GENERAL_WORD = 0.2  # and one that any field uses, such as "analysis", says less

WORD = re.compile(r"[^\s,/-]+")


@dataclass(frozen=True)
class Part:
    text: str
    head: str  # the stem of the word that it grew from
    score: float
    examples: list[int]  # documents that use it

    @property
    def stems(self) -> frozenset[str]:
        return stems(self.text)


@dataclass(frozen=True)
class Name:
    terms: list[str]  # the heaviest, with one form of each word
    parts: list[Part]  # words and phrases for its label, best first

    def is_called(self, label: str) -> bool:
        """Does the label have one of its terms, or the main word of one of its best parts?"""
        words = {*map(stem, self.terms), *(part.head for part in self.parts[:TERMS])}
        return not words.isdisjoint(stems(label))


@lru_cache(maxsize=100_000)
def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, WORD.findall(text.casefold())))


def names(
    weights: np.ndarray, members: Sequence[np.ndarray], tokens: Tokens, stems: Stems
) -> list[Name]:
    """`weights` has a row for each term and a column for each group."""
    totals = weights.sum(axis=1)
    return [
        _name(heavy, weights[heavy, group], totals[heavy], members[group], tokens, stems)
        for group, heavy in enumerate(heaviest_terms(weights, CANDIDATES))
    ]


def heaviest_terms(weights: np.ndarray, n: int) -> list[np.ndarray]:
    """For each column, the rows of up to `n` weights that are not slight, heaviest first."""
    # The first rows are the commonest terms. They set a bar that spares sorting most of the rest.
    first_rows = np.sort(weights[:COMMON_TERMS], axis=0)
    bars = first_rows[-n] if len(first_rows) >= n else first_rows[0]
    terms, columns = np.divmod(np.flatnonzero((weights >= bars) & (weights > 0)), weights.shape[1])
    found = []
    for column in range(weights.shape[1]):
        own = terms[columns == column]
        own = own[np.argsort(-weights[own, column], kind="stable")[:n]]
        found.append(own[weights[own, column] > LIGHTEST_CANDIDATE * weights[own[:1], column]])
    return found


def labels(
    names: Sequence[Name],
    taken: Sequence[str] = (),
    spelling: Callable[[Part], str] = lambda part: part.text,
) -> list[str]:
    """A label for each name. No two share a part, with each other or with those `taken`.

    The best parts choose first, so each goes to the group that it says most about.
    """
    used = {stems(part) for label in taken for part in label.split(", ")}
    chosen: list[list[Part]] = [[] for _ in names]
    offers = [(number, part) for number, name in enumerate(names) for part in name.parts]
    for number, part in sorted(offers, key=lambda offer: -offer[1].score):
        if not _has_room(part, chosen[number]):
            continue
        part = replace(part, text=spelling(part))
        if part.stems not in used and _fits(part, chosen[number]):
            chosen[number].append(part)
            used.add(part.stems)
    found = list(taken)
    for name, parts in zip(names, chosen, strict=True):
        if parts:
            found.append(", ".join(part.text for part in parts))
        else:
            best = spelling(name.parts[0]) if name.parts else "(empty)"
            found.append(f"{best} ({len(found) + 1})")
    return found[len(taken) :]


def _has_room(part: Part, others: list[Part]) -> bool:
    """A label's last place is only for a strong part."""
    if len(others) == LABEL_PARTS - 1:
        return part.score >= WEAKEST_PART * others[0].score
    return len(others) < LABEL_PARTS


def _fits(part: Part, others: list[Part]) -> bool:
    """Does it add something to a label, and leave it short enough?"""
    is_long = len(", ".join(each.text for each in [*others, part])) > LABEL_LETTERS
    if is_long and len(others) == LABEL_PARTS - 1:
        return False
    return not any(_repeats(part, other) or _repeats(other, part) for other in others)


def _repeats(part: Part, other: Part) -> bool:
    """Does it have the other's main word, whole or in a compound, or the other's initials?"""
    words = {*part.stems, *WORD.findall(part.text.casefold())}
    if other.head in words or any(_abbreviates(word, other.text) for word in words):
        return True
    is_compound = part.head.startswith(other.head) or part.head.endswith(other.head)
    return is_compound and len(other.head) >= SHORTEST_ROOT


def _abbreviates(word: str, phrase: str) -> bool:
    """It has the phrase's initials, and at most one letter more, as "fnirs" has."""
    initials = [each[0] for each in WORD.findall(phrase.casefold())]
    if len(initials) < 2 or len(word) > len(initials) + 1 or word[:1] != initials[0]:
        return False
    return bool(re.match(".?".join(map(re.escape, initials)), word))


def _name(
    heavy: np.ndarray,
    weights: np.ndarray,
    totals: np.ndarray,
    members: np.ndarray,
    tokens: Tokens,
    stems: Stems,
) -> Name:
    """The group's heavy terms come with their weights in it, and in all groups."""
    if not len(members):
        return Name([], [])
    vocabulary = stems.vocabulary
    forms: dict[str, list[tuple[int, float, float]]] = {}
    for row in zip(heavy.tolist(), weights.tolist(), totals.tolist(), strict=True):
        forms.setdefault(stem(vocabulary[row[0]]), []).append(row)
    heads, scores = {}, {}
    for key, rows in forms.items():
        terms, own, in_all = zip(*rows, strict=True)
        heads[key] = terms[0]
        scores[key] = sum(own) * (sum(own) / sum(in_all)) ** EXCLUSIVITY

    sample = Sample(members, tokens, stems, heads.values())
    parts: list[Part] = []
    said: set[str] = set()
    for key in sorted(scores, key=lambda key: -scores[key]):
        if key in said or not (phrase := sample.phrase_around(heads[key])):
            continue
        words = [vocabulary[term] for term in phrase.terms]
        score = scores[key] * _aptness(phrase, words)
        parts.append(Part(" ".join(words), key, score, phrase.examples))
        said.update(map(stem, words))
    parts.sort(key=lambda part: -part.score)
    return Name([vocabulary[term] for term in heads.values()][:TERMS], parts[:MOST_PARTS])


def _aptness(phrase: Phrase, words: list[str]) -> float:
    """Titles name subjects. Greetings, signatures and turns of speech never reach them."""
    least, most = TITLE_SHARES
    in_titles = math.sqrt(min(max(phrase.title_share, least), most))
    if GENERAL.issuperset(words):
        return in_titles * GENERAL_WORD
    return in_titles * (UNFINISHED if phrase.is_unfinished else 1)
