"""Fold phrases that tell the same story into one: acronyms, parts and other forms of a word."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from textwake.analysis.phrases.counting import Phrase, Phrases
from textwake.analysis.phrases.subjects import GENERAL, parts_of
from textwake.analysis.text.stems import stem

# A phrase repeats like ones if this share of its documents has them too.
OVERLAP = 0.5
# An acronym may stand for several things, and many documents use it without spelling it out.
ACRONYM_OVERLAP = 0.25
# A phrase says more than one of its words, so it is listed instead with this share of its strength.
FULLER_STRENGTH = 0.6
SHORT_WORD = 3  # letters of a word that an acronym may skip, such as "and"


def fold(phrases: Phrases, strength: np.ndarray) -> dict[int, list[int]]:
    """The phrases to list, strongest first, each with its near-repeats. All go the same way."""
    order = np.argsort(-strength, kind="stable").tolist()
    cores = [tuple(stem(word) for word in words if word not in GENERAL) for words in phrases.words]
    gives_way_to = _fuller_phrases(phrases, cores, strength, order)

    listed: dict[int, list[int]] = {}
    listed_with: dict[str, list[int]] = defaultdict(list)
    for phrase in (phrase for phrase in order if phrase not in gives_way_to):
        sharing = dict.fromkeys(other for key in cores[phrase] for other in listed_with[key])
        alike = [other for other in sharing if _are_alike(cores[phrase], cores[other])]
        same = [other for other in alike if sorted(cores[other]) == sorted(cores[phrase])]
        if same:
            gives_way_to[phrase] = same[0]
        elif alike and _share(phrases, phrase, alike) >= OVERLAP:
            gives_way_to[phrase] = _closest(phrases, phrase, alike)
        else:
            listed[phrase] = []
            for key in cores[phrase]:
                listed_with[key].append(phrase)

    for phrase in (phrase for phrase in order if phrase not in listed):
        head = phrase
        while head not in listed:
            head = gives_way_to[head]
        listed[head].append(phrase)
    return listed


def without_mere_acronyms(phrases: Phrases, changed: list[int]) -> list[int]:
    """If an acronym changed and what it stands for did not, only the habit of abbreviating did."""
    unchanged = _by_acronym(phrases, np.setdiff1d(np.arange(len(phrases.words)), changed).tolist())
    return [
        phrase
        for phrase in changed
        if not any(
            _share(phrases, phrase, [other]) >= OVERLAP
            for other in unchanged[phrases.words[phrase]]
        )
    ]


def _fuller_phrases(
    phrases: Phrases, cores: list[Phrase], strength: np.ndarray, order: list[int]
) -> dict[int, int]:
    """The acronyms and parts that give way to a phrase which says more, even if it is weaker."""
    containing: dict[Phrase, list[int]] = defaultdict(list)
    for phrase in order:
        for part in parts_of(cores[phrase]):
            containing[part].append(phrase)
    # A fuller phrase always has a longer core, so none gives way in a circle.
    spelled_out = _by_acronym(phrases, [phrase for phrase in order if len(cores[phrase]) > 1])

    fuller = {}
    for phrase in order:
        words, longer = phrases.words[phrase], containing[cores[phrase]]
        meanings = [
            i for i in spelled_out[words] if _share(phrases, phrase, [i]) >= ACRONYM_OVERLAP
        ]
        if meanings:
            fuller[phrase] = meanings[0]
        elif longer:
            is_one_word = len(cores[phrase]) == 1
            least = strength[phrase] * (FULLER_STRENGTH if is_one_word else 1)
            is_covered = is_one_word and _share(phrases, phrase, longer) >= OVERLAP
            if is_covered or strength[longer[0]] >= least:
                fuller[phrase] = _closest(phrases, phrase, longer)
    return fuller


def _by_acronym(phrases: Phrases, chosen: Iterable[int]) -> dict[Phrase, list[int]]:
    """With and without the short words, as in "IoT" and "FDI", and in the plural."""
    found: dict[Phrase, list[int]] = defaultdict(list)
    for phrase in (phrase for phrase in chosen if len(phrases.words[phrase]) > 1):
        every = "".join(word[0] for word in phrases.words[phrase])
        long = "".join(word[0] for word in phrases.words[phrase] if len(word) > SHORT_WORD)
        for acronym in {every, long, every + "s", long + "s"} - set(phrases.words[phrase]):
            found[acronym,].append(phrase)
    return found


def _are_alike(one: Phrase, other: Phrase) -> bool:
    """Whether at least half the words of the shorter phrase are in the longer."""
    return 2 * len(set(one) & set(other)) >= min(len(one), len(other))


def _share(phrases: Phrases, phrase: int, others: list[int]) -> float:
    """Of the phrase's documents, those that have any of the others."""
    theirs = np.concatenate([phrases.documents[other] for other in others])
    return float(np.isin(phrases.documents[phrase], theirs, kind="table").mean())


def _closest(phrases: Phrases, phrase: int, others: list[int]) -> int:
    return max(others, key=lambda other: _share(phrases, phrase, [other]))
