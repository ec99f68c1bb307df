"""Find the phrases that keep one place from a text's head or foot, as buttons and bylines do."""

from collections.abc import Sequence

import numpy as np

from textwake.analysis.phrases.counting import Phrase
from textwake.analysis.phrases.texts import Texts

LEEWAY = 0.05  # of a text's words, either way
SHORTEST_TEXT = 400  # words. An abstract names its subject at once, and a passage has no margins
USUAL_PLACE = 0.75  # the share of its texts that have it there; chance gives about a tenth
LEAST_TEXTS = 5


def marginal(phrases: Sequence[Phrase], texts: Texts) -> set[Phrase]:
    number = texts.numbers
    # A singular is listed even where the texts have only its plural.
    written = [words for words in phrases if all(word in number for word in words)]
    is_first = np.zeros(len(texts.spellings), bool)
    is_first[[number[words[0]] for words in written]] = True
    places = np.flatnonzero(is_first[texts.ids])
    places = places[np.argsort(texts.ids[places], kind="stable")]
    firsts = texts.ids[places]

    found = set()
    for words in written:
        first = firsts.dtype.type(number[words[0]])
        uses = places[firsts.searchsorted(first) : firsts.searchsorted(first, "right")]
        for step, word in enumerate(words[1:], 1):
            uses = uses[texts.ids.take(uses + step, mode="clip") == number[word]]
        if _keeps_its_place(uses, texts.edges):
            found.add(words)
    return found


def _keeps_its_place(uses: np.ndarray, edges: np.ndarray) -> bool:
    """The place may be well into the text, after a menu or before a footer."""
    parts = np.searchsorted(edges, uses, "right") - 1
    lengths = edges[parts + 1] - edges[parts]
    # A byline's name may return in the text, so each text has one say at either end.
    _, firsts = np.unique(parts, return_index=True)
    lasts = np.append(firsts[1:], len(uses)) - 1
    if len(firsts) < LEAST_TEXTS:
        return False
    lengths = lengths[firsts]
    for distances in (uses - edges[parts])[firsts], (edges[parts + 1] - uses)[lasts]:
        is_near = np.abs(distances - np.median(distances)) <= LEEWAY * lengths
        if (is_near & (lengths >= SHORTEST_TEXT)).mean() >= USUAL_PLACE:
            return True
    return False
