"""Find the short boilerplate at the edges of texts: letterheads, signatures and greetings.

An edge is walked inwards, a clause at a time: with a `step` of 1 from a text's first token, or
of -1 from its last. `limits` are the first places that are out of reach.
"""

import numpy as np

from textwake.analysis.kernels import kernel
from textwake.analysis.text.passages import MULTIPLIER
from textwake.analysis.text.words import Words

LEAST_DOCUMENTS = 5
LEAST_SHARE = 0.05  # of the texts of one author or venue
# Fewer words are a habit of style: "In this paper," or ", respectively."
SHORTEST_OPENING, SHORTEST_CLOSING = 5, 3
# A salutation is a row of short forms of address: "Madam Chair, colleagues, dear guests".
FEWEST_ADDRESSES, MOST_ADDRESSES = 4, 20
LONGEST_ADDRESS = 6  # words

# Texts are letters if this share of them end on their author's name. Abstracts come nowhere near.
SIGNED_SHARE = 0.15
NAME_REACH = 15  # words from the end: room for a post and an address after the name
LONGEST_GREETING = 3  # words, as in "Dear Ada Lovelace," and "Thanks in advance,"


def shared_edges(
    ids: np.ndarray, edges: np.ndarray, limits: np.ndarray, step: int, groups: np.ndarray
) -> np.ndarray:
    """How far in each text has the same clauses as many of its group. Group -1 is none."""
    sizes = np.bincount(groups + 1)[groups + 1]
    needed = np.maximum(LEAST_DOCUMENTS, LEAST_SHARE * sizes)
    reached, codes = edges.copy(), np.zeros(len(edges), np.uint64)
    texts = np.flatnonzero((groups >= 0) & (sizes >= LEAST_DOCUMENTS))
    least = SHORTEST_OPENING if step > 0 else SHORTEST_CLOSING
    while len(texts):
        places, hashes, n_words = walk(
            ids, reached[texts], limits[texts], step, least, codes[texts]
        )
        counts = times_met(hashes + groups[texts].astype(np.uint64))
        is_shared = (n_words >= least) & (counts >= needed[texts])
        texts = texts[is_shared]
        reached[texts], codes[texts] = places[is_shared], hashes[is_shared]
        least = 1
    return reached


def salutations(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Where each text's salutation ends: short clauses that many texts open with, in any order."""
    texts, places = np.arange(len(starts)), starts
    rounds = []
    for _ in range(MOST_ADDRESSES):
        places, codes, n_words = walk(ids, places, ends[texts], 1)
        is_short = (n_words > 0) & (n_words <= LONGEST_ADDRESS)
        texts, places = texts[is_short], places[is_short]
        rounds.append((texts, places, codes[is_short]))

    def usual_among(chosen: np.ndarray) -> np.ndarray:
        counted = np.concatenate([codes[chosen[texts]] for texts, _, codes in rounds])
        distinct, counts = np.unique(counted, return_counts=True)
        return distinct[counts >= LEAST_DOCUMENTS]

    usual = usual_among(np.ones(len(starts), bool))
    n_leading = np.zeros(len(starts), np.int64)
    for n_before, (texts, _, codes) in enumerate(rounds):
        is_next = n_leading[texts] == n_before
        n_leading[texts[is_next]] += np.isin(codes[is_next], usual)

    # Counting again among the texts that passed drops the stock clauses of abstracts.
    addresses = usual_among(n_leading >= FEWEST_ADDRESSES)
    reached, n_addresses = starts.copy(), np.zeros(len(starts), np.int64)
    for n_before, (texts, places, codes) in enumerate(rounds):
        is_address = (n_before < n_leading[texts]) & np.isin(codes, addresses)
        reached[texts[is_address]] = places[is_address]
        n_addresses[texts[is_address]] += 1
    return np.where(n_addresses >= FEWEST_ADDRESSES, reached, starts)


def signed_names(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, authors: np.ndarray, names: Words
) -> np.ndarray:
    """Where each text's closing starts: its author's name near the end, and a farewell before it.

    `names` has the words of each author's name, numbered as in `ids`.
    """
    named = ends.copy()
    _find_names(ids, starts, authors.astype(np.int32), names.ids, names.offsets, named)
    places, codes, n_words = walk(ids, named - 1, starts - 1, -1)
    is_farewell = (named < ends) & (n_words <= LONGEST_GREETING)
    is_farewell[is_farewell] = times_met(codes[is_farewell]) >= LEAST_DOCUMENTS
    return np.where(is_farewell, places + 1, named)


def greetings(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, names: Words) -> np.ndarray:
    """Where each text's greeting ends: a short first clause that recurs, or ends on a name."""
    places, codes, n_words = walk(ids, starts, ends, 1)
    is_named = np.isin(ids[places - 1], names.ids[names.ids > 0])
    is_usual = times_met(codes) >= LEAST_DOCUMENTS
    return np.where((n_words <= LONGEST_GREETING) & (is_named | is_usual), places, starts)


def mentions(words: Words, starts: np.ndarray, ends: np.ndarray, names: Words) -> np.ndarray:
    """The places, between `starts` and `ends`, of names that are mostly used outside them.

    So "as Ada says" loses its name, while "mark" stays a word although a Mark signs.
    """
    is_name = np.zeros(len(words.spellings), bool)
    is_name[names.ids[names.ids > 0]] = True
    places = np.flatnonzero(is_name[words.ids])
    texts, in_text = np.divmod(np.searchsorted(words.offsets, places, "right") - 1, 2)
    is_inside = (starts[texts] <= places) & (places < ends[texts])
    used = words.ids[places]
    outside = np.bincount(used, ~is_inside & (in_text == 1))
    is_personal = (outside >= LEAST_DOCUMENTS) & (2 * outside > np.bincount(used))
    return places[is_inside & is_personal[used]]


def times_met(codes: np.ndarray) -> np.ndarray:
    _, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    return counts[which]


def walk(
    ids: np.ndarray,
    places: np.ndarray,
    limits: np.ndarray,
    step: int,
    least: int = 1,
    codes: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pass `least` words and the rest of their clause: the new places, hashes and word counts."""
    places, n_words = places.copy(), np.zeros(len(places), np.int64)
    codes = np.zeros(len(places), np.uint64) if codes is None else codes.copy()
    _walk(ids, limits, step, least, places, codes, n_words)
    return places, codes, n_words


@kernel()
def _walk(
    ids: np.ndarray,
    limits: np.ndarray,
    step: int,
    least: int,
    places: np.ndarray,
    codes: np.ndarray,
    n_words: np.ndarray,
) -> None:
    for i in range(len(places)):
        at = places[i]
        while at != limits[i] and (ids[at] or n_words[i] < least):
            if ids[at]:
                codes[i] = (codes[i] + np.uint64(ids[at])) * MULTIPLIER
                n_words[i] += 1
            at += step
        places[i] = at


@kernel()
def _find_names(
    ids: np.ndarray,
    starts: np.ndarray,
    authors: np.ndarray,
    name_ids: np.ndarray,
    name_offsets: np.ndarray,
    named: np.ndarray,
) -> None:
    """Move each text's end, in `named`, to the earliest of its last words that is its author's."""
    for text in range(len(authors)):
        if authors[text] < 0:
            continue
        at, n_words = named[text] - 1, 0
        while at >= starts[text] and n_words < NAME_REACH:
            if ids[at]:
                n_words += 1
                for i in range(name_offsets[authors[text]], name_offsets[authors[text] + 1]):
                    if name_ids[i] == ids[at]:
                        named[text] = at
            at -= 1
