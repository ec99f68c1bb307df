"""Choose which of a collection's words are terms."""

from collections.abc import Sequence

import numpy as np

from textwake.analysis.kernels import kernel
from textwake.analysis.text import stop_words
from textwake.analysis.text.terms import Terms, Tokens
from textwake.analysis.text.words import Words, split, tally


def find_terms(words: Words, own_stop_words: Sequence[str] = ()) -> Terms:
    """Drop stop words and words of a single document.

    `words` has each document's title and then its text, is numbered in order of spelling, and is
    used up.
    """
    documents = Words(words.spellings, words.ids, words.offsets[::2].copy())
    lists = stop_words.choose(documents)
    if own := split(own_stop_words).spellings[1:]:
        lists[stop_words.EVERY_LANGUAGE] = sorted(own)
    is_stop_word = stop_words.erase(documents, lists)
    n_documents, uses = tally(documents.ids, documents.offsets, len(words.spellings))

    shared = np.flatnonzero((n_documents > 1) & ~is_stop_word)
    shared = shared[np.argsort(-n_documents[shared], kind="stable")]
    term_of = np.full(len(words.spellings), -1, np.int32)
    term_of[shared] = np.arange(len(shared))
    n_tokens = uses[shared].sum()
    terms, adjacent = np.empty(n_tokens + 1, np.int32), np.empty(n_tokens + 1, bool)
    edges = np.zeros(len(words.offsets), np.int64)
    _keep_terms(words.ids, words.offsets, term_of, terms, adjacent, edges)
    title_lengths = edges[1::2] - edges[:-1:2]
    tokens = Tokens(terms[:n_tokens], edges[::2].copy(), adjacent[:n_tokens], title_lengths)
    vocabulary = [words.spellings[word] for word in shared.tolist()]
    return Terms(vocabulary, n_documents[shared], tokens, lists)


@kernel()
def _keep_terms(
    ids: np.ndarray,
    offsets: np.ndarray,
    term_of: np.ndarray,
    terms: np.ndarray,
    adjacent: np.ndarray,
    edges: np.ndarray,
) -> None:
    """Every word is written, and only a term moves on: half are not, so a branch would be slow."""
    n = 0
    for text in range(1, len(offsets)):
        after_term = False
        for i in range(offsets[text - 1], offsets[text]):
            term = term_of[np.uint32(ids[i])]
            terms[n], adjacent[n] = term, after_term
            after_term = term >= 0
            n += after_term
        edges[text] = n
