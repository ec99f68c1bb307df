"""Choose which of a collection's words are terms."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.text import stop_words
from textwake.analysis.text.stop_words import StopWords
from textwake.analysis.text.terms import Terms, Tokens, count_terms, owners, token_spans
from textwake.analysis.text.words import Words, split

LANGUAGE_SAMPLE_TOKENS = 1_000_000


def find_terms(words: Words, own_stop_words: Sequence[str] = ()) -> Terms:
    """Drop stop words and words of a single document.

    `words` has each document's title and then its text, and is used up.
    """
    lists = stop_words.choose(_sample_counts(words), words.spellings)
    if own := split(own_stop_words).spellings[1:]:
        lists[stop_words.EVERY_LANGUAGE] = sorted(own)
    stop = StopWords(lists, words.spellings)
    offsets = words.offsets[::2].copy()

    def erase_stop_words(span: slice) -> None:
        edges = offsets[span.start : span.stop + 1]
        ids = words.ids[edges[0] : edges[-1]]
        ids[stop.find(ids, owners(edges))] = 0

    if stop.by_language.size:
        list(blocks.on_threads(erase_stop_words, token_spans(offsets)))
    n_documents, uses = _tally(words.ids, offsets, len(words.spellings))

    kept = np.flatnonzero((n_documents > 1) & ~stop.everywhere).tolist()
    shared = np.array(sorted(kept, key=words.spellings.__getitem__), int)
    shared = shared[np.argsort(-n_documents[shared], kind="stable")]
    term_of = np.full(len(words.spellings), -1, np.int32)
    term_of[shared] = np.arange(len(shared))
    terms, adjacent, edges = _keep_terms(words.ids, words.offsets, term_of, uses[shared].sum())
    tokens = Tokens(terms, edges[::2].copy(), adjacent, title_lengths=edges[1::2] - edges[:-1:2])
    return Terms([words.spellings[word] for word in shared], n_documents[shared], tokens, lists)


def _sample_counts(words: Words) -> csr_array:
    """Word counts of documents spread evenly over the collection."""
    offsets = words.offsets[::2]
    step = 1 + min(len(words.ids) // LANGUAGE_SAMPLE_TOKENS, len(offsets) // 100)
    starts, ends = offsets[:-1:step], offsets[1::step]
    ids = np.concatenate([words.ids[start:end] for start, end in zip(starts, ends, strict=True)])
    counts = count_terms(ids, np.append(0, (ends - starts).cumsum()), len(words.spellings))
    counts.data[counts.indices == 0] = 0
    return counts


@njit(cache=True, nogil=True)
def _tally(ids: np.ndarray, offsets: np.ndarray, n_words: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's documents and uses. Noting where it was last seen spares a sort."""
    n_documents, uses = np.zeros(n_words, np.int64), np.zeros(n_words, np.int64)
    last_seen = np.zeros(n_words, np.int64)
    for document in range(1, len(offsets)):
        for i in range(offsets[document - 1], offsets[document]):
            word = np.uint32(ids[i])
            n_documents[word] += last_seen[word] != document
            uses[word] += 1
            last_seen[word] = document
    return n_documents, uses


@njit(cache=True, nogil=True)
def _keep_terms(
    ids: np.ndarray, offsets: np.ndarray, term_of: np.ndarray, n_tokens: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every word is written, and only a term moves on: half are not, so a branch would be slow."""
    terms, adjacent = np.empty(n_tokens + 1, np.int32), np.empty(n_tokens + 1, np.bool_)
    edges = np.zeros(len(offsets), np.int64)
    n = 0
    for text in range(1, len(offsets)):
        after_term = False
        for i in range(offsets[text - 1], offsets[text]):
            term = term_of[np.uint32(ids[i])]
            terms[n], adjacent[n] = term, after_term
            after_term = term >= 0
            n += after_term
        edges[text] = n
    return terms[:n], adjacent[:n], edges
