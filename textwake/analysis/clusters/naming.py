"""Name clusters by their heaviest terms, as a reader would: one form of a word, and phrases."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from textwake.analysis.text.terms import Tokens

TERMS = 5
LABEL_PARTS = 3
LABEL_LETTERS = 36
CANDIDATES = 15
SAMPLE = 60
# Two words make a phrase if it has this share of the uses of the heavier one.
PHRASE_SHARE = 0.4
MUTUAL_SHARE = 0.3

ENDING = re.compile(r"(?<=\w{4})(?:[aoy]|ies|ic|al|an|ity)$|(?<=\w{3})(?:e|(?<!s)s|ing|ed)$")


@dataclass(frozen=True)
class Name:
    terms: list[str]
    parts: list[str]  # words and phrases, heaviest first


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """A key that "network" and "networks" share. It only ever hides a repeat."""
    shorter = ENDING.sub("", word)
    return word if shorter == word else stem(shorter)


def name(
    centroid: np.ndarray, members: np.ndarray, tokens: Tokens, vocabulary: Sequence[str]
) -> Name:
    heaviest = np.flatnonzero(centroid > centroid.max() / 100)
    if len(heaviest) > CANDIDATES:
        weights = centroid[heaviest]
        heaviest = heaviest[weights >= np.partition(weights, -CANDIDATES)[-CANDIDATES]]
    heaviest = heaviest[np.argsort(-centroid[heaviest], kind="stable")[:CANDIDATES]]
    stems = {term: stem(vocabulary[term]) for term in heaviest.tolist()}
    first_forms: dict[str, str] = {}
    for term, key in stems.items():
        first_forms.setdefault(key, vocabulary[term])

    words, pairs = _uses(heaviest, members[:: 1 + len(members) // SAMPLE], tokens)
    uses: Counter[str] = Counter()
    for term, n in words.items():
        uses[stems[term]] += n
    phrase_uses: Counter[tuple[str, str]] = Counter()
    spellings: dict[tuple[str, str], tuple[str, str]] = {}
    for (first, second), n in pairs.most_common():
        keys = stems[first], stems[second]
        phrase_uses[keys] += n * (keys[0] != keys[1])
        spellings.setdefault(keys, (vocabulary[first], vocabulary[second]))

    parts: list[list[str]] = []
    commonest = phrase_uses.most_common()

    for key, word in first_forms.items():
        phrases = (
            (*spellings[keys], n >= MUTUAL_SHARE * max(uses[keys[0]], uses[keys[1]]))
            for keys, n in commonest
            if key in keys and n >= max(3, PHRASE_SHARE * uses[key])
        )
        _add(parts, word, phrases)
    return Name(list(first_forms.values())[:TERMS], [" ".join(part) for part in parts])


def _add(parts: list[list[str]], word: str, phrases: Iterable[tuple[str, str, bool]]) -> None:
    """Add a word that is not said yet: as a phrase, to the end of a pair, or else alone.

    A pair grows only if each word is usual with the other: few black holes are Schwarzschild's.
    """
    said = {stem(word) for part in parts for word in part}
    if stem(word) in said:
        return
    for first, second, is_mutual in phrases:
        if said.isdisjoint([stem(first), stem(second)]):
            parts.append([first, second])
            return
        for part in (part for part in parts if len(part) == 2 and is_mutual):
            if stem(second) == stem(part[0]):
                part.insert(0, first)
                return
            if stem(first) == stem(part[1]):
                part.append(second)
                return
    parts.append([word])


def labels(names: Sequence[Name]) -> list[str]:
    """A short label for each name, lengthened where another has the same parts."""
    found, taken = [], set[frozenset[str]]()
    for number, parts in enumerate((name.parts for name in names), start=1):
        n = LABEL_PARTS - (len(", ".join(parts[:LABEL_PARTS])) > LABEL_LETTERS)
        while frozenset(parts[:n]) in taken and n < len(parts):
            n += 1
        label = ", ".join(parts[:n])
        found.append(f"{label} ({number})" if frozenset(parts[:n]) in taken else label)
        taken.add(frozenset(parts[:n]))
    return found


def _uses(
    terms: np.ndarray, documents: np.ndarray, tokens: Tokens
) -> tuple[Counter[int], Counter[tuple[int, int]]]:
    """How often these documents use each of the terms, and each pair of them in a row."""
    spans = [slice(tokens.offsets[d], tokens.offsets[d + 1]) for d in documents]
    used = np.concatenate([tokens.terms[span] for span in spans])
    adjacent = np.concatenate([tokens.adjacent[span] for span in spans])
    wanted = np.isin(used, terms, kind="table")
    firsts = np.flatnonzero(wanted[:-1] & wanted[1:] & adjacent[1:])
    pairs = zip(used[firsts].tolist(), used[firsts + 1].tolist(), strict=True)
    return Counter(used[wanted].tolist()), Counter(pairs)
