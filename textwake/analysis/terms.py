"""From words to terms: the vocabulary, each document's tokens and counts, and TF-IDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from textwake.analysis import blocks, stop_words
from textwake.analysis.stop_words import StopLists, StopWords
from textwake.analysis.words import Words, reorder, split

BLOCK_TOKENS = 1_000_000
LANGUAGE_SAMPLE_TOKENS = 1_000_000


@dataclass(frozen=True)
class Tokens:
    """The terms of document `d`, in reading order, are `terms[offsets[d]:offsets[d + 1]]`."""

    terms: np.ndarray  # int32
    offsets: np.ndarray  # int64
    adjacent: np.ndarray  # per token: nothing but spaces or a hyphen parts it from the one before
    title_lengths: np.ndarray  # per document: how many of its first tokens are the title's


@dataclass(frozen=True)
class Terms:
    vocabulary: list[str]  # by falling number of documents, then by spelling
    n_documents: np.ndarray
    tokens: Tokens
    stop_lists: StopLists


def find_terms(words: Words, own_stop_words: Sequence[str] = ()) -> Terms:
    """Drop stop words and words of a single document. `words` alternates titles and texts."""
    n_words = len(words.spellings)
    lists = stop_words.choose(_sample_counts(words), words.spellings)
    if own := split(pa.array(own_stop_words, pa.string())).spellings[1:]:
        lists[stop_words.EVERY_LANGUAGE] = sorted(own)
    stop = StopWords(lists, words.spellings)
    spans = _spans(words.offsets[::2])

    def without_stop_words(span: slice) -> tuple[np.ndarray, np.ndarray]:
        offsets = words.offsets[2 * span.start : 2 * span.stop + 1 : 2]
        ids, documents = words.ids[offsets[0] : offsets[-1]], _owners(offsets)
        kept = ~stop.find(ids, documents)
        return kept, _count(ids[kept], documents[kept], len(offsets) - 1, n_words)[0]

    masks, n_documents = [], np.zeros(n_words, np.int64)
    for kept, present in blocks.on_threads(without_stop_words, spans):
        masks.append(kept)
        n_documents += np.bincount(present, minlength=n_words)

    shared = np.array(sorted(np.flatnonzero(n_documents > 1), key=words.spellings.__getitem__), int)
    shared = shared[np.argsort(-n_documents[shared], kind="stable")]
    term_of = np.full(n_words, -1, np.int32)
    term_of[shared] = np.arange(len(shared))
    tokens = _tokens(words, np.concatenate(masks) & (term_of >= 0)[words.ids], term_of)
    return Terms([words.spellings[word] for word in shared], n_documents[shared], tokens, lists)


def count_terms(terms: np.ndarray, offsets: np.ndarray, n_terms: int) -> csr_array:
    """A row for each document, with how often it has each term."""

    def count_span(span: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        edges = offsets[span.start : span.stop + 1]
        return _count(terms[edges[0] : edges[-1]], _owners(edges), len(edges) - 1, n_terms)

    parts = zip(*blocks.on_threads(count_span, _spans(offsets)), strict=True)
    indices, counts, lengths = map(np.concatenate, parts)
    indptr = np.append(0, lengths.cumsum())
    if len(indices) < 2**31:
        indptr = indptr.astype(np.int32)
    return csr_array((counts, indices, indptr), (len(lengths), n_terms))


def idf(n_documents: np.ndarray, n_all: int) -> np.ndarray:
    return np.log(n_all / n_documents).astype(np.float32)


def tfidf(counts: csr_array, idf: np.ndarray) -> csr_array:
    """SMART "ltc" weights. The result shares its indices with `counts`, and keeps zeros."""
    weights = np.log(counts.data)
    weights += 1
    weights *= idf[counts.indices]
    squares = csr_array((weights**2, counts.indices, counts.indptr), counts.shape)
    norms = np.sqrt(squares @ np.ones(counts.shape[1], np.float32))
    weights /= np.repeat(np.where(norms > 0, norms, 1), np.diff(counts.indptr))
    return csr_array((weights, counts.indices, counts.indptr), counts.shape)


def vectorize(
    texts: pa.Array, stop_lists: StopLists, vocabulary: pa.Array, idf: np.ndarray
) -> csr_array:
    """The TF-IDF rows of new texts, in the terms of a collection with these stop lists."""
    words = split(texts)
    places = pc.index_in(pa.array(words.spellings, vocabulary.type), vocabulary)
    terms = places.fill_null(-1).to_numpy()[words.ids]
    ignored = StopWords(stop_lists, words.spellings).find(words.ids, _owners(words.offsets))
    kept = (terms >= 0) & ~ignored
    offsets = np.searchsorted(np.flatnonzero(kept), words.offsets)
    return tfidf(count_terms(terms[kept], offsets, len(vocabulary)), idf)


def _tokens(words: Words, kept: np.ndarray, term_of: np.ndarray) -> Tokens:
    after_term = np.append(False, kept)
    after_term[words.offsets] = False
    edges = np.searchsorted(np.flatnonzero(kept), words.offsets)
    return Tokens(
        terms=term_of[words.ids[kept]],
        offsets=edges[::2].copy(),
        adjacent=after_term[:-1][kept],
        title_lengths=edges[1::2] - edges[:-1:2],
    )


def _sample_counts(words: Words) -> csr_array:
    """Word counts of documents spread evenly over the collection."""
    n_documents = len(words.offsets) // 2
    step = 1 + min(len(words.ids) // LANGUAGE_SAMPLE_TOKENS, n_documents // 100)
    titles = np.arange(0, 2 * n_documents, 2 * step)
    sample = reorder(words, np.column_stack([titles, titles + 1]).ravel())
    counts = count_terms(sample.ids, sample.offsets[::2], len(words.spellings))
    counts.data[counts.indices == 0] = 0
    return counts


def _count(
    ids: np.ndarray, documents: np.ndarray, n_documents: int, n_ids: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each document's distinct ids in order, their counts, and how many it has.

    One sort of packed numbers, which numpy does with SIMD, beats sorting row by row.
    """
    bits = n_ids.bit_length()
    packed: Any = np.uint32 if n_documents << bits < 2**32 else np.int64
    keys = documents.astype(packed) << bits | ids.astype(packed)
    keys.sort()
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    distinct = keys[firsts]
    edges = np.searchsorted(distinct, np.arange(n_documents + 1, dtype=packed) << bits)
    counts = np.diff(firsts, append=len(keys)).astype(np.float32)
    return (distinct & (1 << bits) - 1).astype(np.int32), counts, np.diff(edges)


def _owners(offsets: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def _spans(offsets: np.ndarray) -> list[slice]:
    """Runs of documents with about `BLOCK_TOKENS` tokens each."""
    return blocks.spans(len(offsets) - 1, 1 + offsets[-1] // BLOCK_TOKENS)
