"""Count the documents' terms and their pairs of adjacent terms."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from textwake.analysis.text import postings
from textwake.analysis.text.postings import Postings, Uses
from textwake.analysis.text.terms import Tokens

Result = TypeVar("Result")


class Counted(NamedTuple):
    """Some terms, or some pairs, in the order of their postings."""

    first: np.ndarray  # the term, or the first of two
    second: np.ndarray  # the second, or -1
    postings: Postings


def in_parts(
    work: Callable[[Counted], Result], tokens: Tokens, n_terms: int, least: int, singles: bool
) -> Iterator[Result]:
    """Do `work` on the pairs that `least` documents have, and perhaps on such single terms too."""
    fields = np.repeat(tokens.offsets, 2)[:-1].astype(np.int64)
    fields[1::2] += tokens.title_lengths
    terms = tokens.terms.astype(np.int32, copy=False)
    # The adjacent term after each token, or -1. Arithmetic is quicker than a mask.
    seconds = np.zeros(len(terms), np.int32)
    np.add(terms[1:], 1, out=seconds[:-1])
    seconds[:-1] *= tokens.adjacent[1:]
    seconds -= 1
    readings = postings.as_written(n_terms)

    def in_group(starts: Uses) -> list[Result]:
        words = postings.extend(starts, terms, readings, least)
        results = []
        if singles:
            found = postings.by_document(words, least)
            first = words.lasts[found.phrase_nos]
            results.append(work(Counted(first, np.full(len(first), -1), found)))
        pairs = postings.extend(words, seconds, readings, least)
        found = postings.by_document(pairs, least)
        first = words.lasts[pairs.beginnings[found.phrase_nos]]
        return [*results, work(Counted(first, pairs.lasts[found.phrase_nos], found))]

    for results in postings.in_groups(in_group, terms, fields, np.arange(n_terms)):
        yield from results


def count_pairs(tokens: Tokens, n_terms: int) -> tuple[csr_array, np.ndarray, np.ndarray]:
    """Each document's counts of the adjacent terms that another also has, and each pair's terms."""

    def as_matrix(pairs: Counted) -> tuple[csc_array, np.ndarray, np.ndarray]:
        _, offsets, documents, counts, _ = pairs.postings
        arrays = counts.astype(np.float32), documents.copy(), offsets.astype(np.int32)
        shape = len(tokens.offsets) - 1, len(pairs.first)
        return csc_array(arrays, shape), pairs.first, pairs.second

    parts = in_parts(as_matrix, tokens, n_terms, least=2, singles=False)
    counts, first, second = zip(*parts, strict=True)
    first, second = np.concatenate(first), np.concatenate(second)
    order = np.argsort(first.astype(np.int64) * n_terms + second)
    counts = hstack(counts, format="csc")
    counts = counts[:, order]
    return counts.tocsr(), first[order], second[order]
