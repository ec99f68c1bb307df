"""Keys that the forms of a word share."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

# Written backwards, since a pattern is matched far sooner at a word's start than at its end.
ENDING = re.compile(r"(?:sei|nai|yti|ci|la|na|[aoy])(?=\w{4})|(?:gni|de|e|s(?!s))(?=\w{3})")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """A key that "network" and "networks" share. It only ever hides a repeat."""
    backwards, n_cut = word[::-1], 0
    while ending := ENDING.match(backwards, n_cut):
        n_cut = ending.end()
    return word[: len(word) - n_cut]


class Stems:
    """Numbers the stems of a vocabulary's terms as they are asked for, since most never are."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self.known = np.full(len(vocabulary), -1, np.int32)
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, terms: np.ndarray) -> np.ndarray:
        new = list(set(terms[self.known[terms] < 0].tolist()))
        keys = (stem(self.vocabulary[term]) for term in new)
        self.known[new] = [self._numbers.setdefault(key, len(self._numbers)) for key in keys]
        return self.known[terms]
