"""Documents as terms: their tokens, counts and TF-IDF weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from textwake.analysis import blocks
from textwake.analysis.text import stop_words
from textwake.analysis.text.section_headings import without_headings
from textwake.analysis.text.stop_words import StopLists
from textwake.analysis.text.words import split

BLOCK_TOKENS = 250_000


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


def count_terms(terms: np.ndarray, offsets: np.ndarray, n_terms: int) -> csr_array:
    """A row for each document, with how often it has each term, in 16 bits if those will do."""

    def count_span(span: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        edges = offsets[span.start : span.stop + 1]
        return _count(terms[edges[0] : edges[-1]], owners(edges), len(edges) - 1, n_terms)

    parts = zip(*blocks.on_threads(count_span, token_spans(offsets)), strict=True)
    indices, counts, lengths = map(np.concatenate, parts)
    indptr = np.append(0, lengths.cumsum())
    if len(indices) < 2**31:
        indptr = indptr.astype(np.int32)
    return csr_array((counts, indices, indptr), (len(lengths), n_terms))


def idf(n_documents: np.ndarray, n_all: int) -> np.ndarray:
    return np.log(n_all / n_documents).astype(np.float32)


def tfidf(counts: csr_array, idf: np.ndarray) -> csr_array:
    """SMART "ltc" weights. The result shares its indices with `counts`, and keeps zeros."""
    return tfidf_and_norms(counts, idf)[0]


def tfidf_and_norms(counts: csr_array, idf: np.ndarray) -> tuple[csr_array, np.ndarray]:
    """The norms are what the rows were divided by."""
    weights = np.empty(counts.nnz, np.float32)

    def weigh(span: slice) -> np.ndarray:
        edges = counts.indptr[span.start : span.stop + 1]
        entries = slice(edges[0], edges[-1])
        own, terms = weights[entries], counts.indices[entries]
        np.log(counts.data[entries], out=own, dtype=np.float32)
        own += 1
        own *= idf.take(terms)
        squares = csr_array((own**2, terms, edges - edges[0]), (len(edges) - 1, len(idf)))
        norms = np.sqrt(squares @ np.ones(len(idf), np.float32))
        norms[norms == 0] = 1
        own /= np.repeat(norms, np.diff(edges))
        return norms

    norms = np.concatenate(list(blocks.on_threads(weigh, token_spans(counts.indptr))))
    return csr_array((weights, counts.indices, counts.indptr), counts.shape), norms


def vectorize(
    texts: pa.Array, stop_lists: StopLists, vocabulary: pa.Array, idf: np.ndarray
) -> csr_array:
    """The TF-IDF rows of new texts, in the terms of a collection with these stop lists."""
    words = split(without_headings(texts).to_pylist())
    is_stop_word = stop_words.erase(words, stop_lists)
    places = pc.index_in(pa.array(words.spellings, vocabulary.type), vocabulary)
    terms = places.fill_null(-1).to_numpy()[words.ids]
    kept = (terms >= 0) & ~is_stop_word[words.ids]
    offsets = np.searchsorted(np.flatnonzero(kept), words.offsets)
    return tfidf(count_terms(terms[kept], offsets, len(vocabulary)), idf)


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
    counts = np.diff(firsts, append=len(keys))
    counts = counts.astype(np.uint16 if counts.max(initial=0) < 2**16 else np.uint32)
    return (distinct & (1 << bits) - 1).astype(np.int32), counts, np.diff(edges)


def owners(offsets: np.ndarray) -> np.ndarray:
    """The document of each token, counted from 0."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def token_spans(offsets: np.ndarray) -> list[slice]:
    """Runs of documents with about `BLOCK_TOKENS` tokens each."""
    return blocks.spans(len(offsets) - 1, 1 + offsets[-1] // BLOCK_TOKENS)
