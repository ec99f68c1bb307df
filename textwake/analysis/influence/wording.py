"""Credit each later use of a word or word pair to the documents that used it before.

The users of a term at one time share `ln(users so far / earlier users)`, and pay it to each earlier
user. So a user receives `ln(all users / users up to and including its own time)` in all.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csc_array, csr_array

from textwake.analysis.influence import links
from textwake.analysis.text import terms
from textwake.analysis.text.terms import Tokens

PAIR_WEIGHT = 2
EARLY_TERMS = 10


class EarlyTerms(NamedTuple):
    """Uses of a term that more documents, and at least two, took up afterwards than had before."""

    doc_no: np.ndarray
    term_no: np.ndarray
    second_term_no: np.ndarray  # -1 for a single word
    n_earlier: np.ndarray
    n_later: np.ndarray
    wording: np.ndarray


class Wording(NamedTuple):
    totals: np.ndarray  # per document
    by_link: np.ndarray  # shaped like the sources: the part of the source's total that is paid here
    early_terms: EarlyTerms


def measure(
    tfidf: csr_array, tokens: Tokens, n_earlier: np.ndarray, sources: np.ndarray
) -> Wording:
    n_documents, n_terms = tfidf.shape
    words = _credit(tfidf, np.arange(n_terms), np.full(n_terms, -1), n_earlier, sources)
    counts, firsts, seconds = count_pairs(tokens, n_terms)
    n_users = np.bincount(counts.indices, minlength=len(firsts))
    weights = terms.tfidf(counts, terms.idf(n_users, n_documents))
    weights.data *= PAIR_WEIGHT
    del counts
    pairs = _credit(weights, firsts, seconds, n_earlier, sources)
    early = EarlyTerms(*map(np.concatenate, zip(words.early_terms, pairs.early_terms, strict=True)))
    best = _best(early.doc_no, early.wording)
    return Wording(
        words.totals + pairs.totals,
        words.by_link + pairs.by_link,
        EarlyTerms(*(column[best] for column in early)),
    )


def count_pairs(tokens: Tokens, n_terms: int) -> tuple[csr_array, np.ndarray, np.ndarray]:
    """Each document's counts of the adjacent terms that another also has, and each pair's terms."""
    n = len(tokens.offsets) - 1
    # A pair and its document make one number, so that one plain sort groups them. Terms too rare
    # to fit, beyond the commonest three million in a million documents, are left out.
    width = min(n_terms, math.isqrt((2**63 - 1) // n))
    at = np.flatnonzero(tokens.adjacent)
    at = at[(tokens.terms[at] < width) & (tokens.terms[at - 1] < width)]
    keys = (tokens.terms[at - 1].astype(np.int64) * width + tokens.terms[at]) * n
    keys += np.repeat(np.arange(n, dtype=np.int32), np.diff(np.searchsorted(at, tokens.offsets)))
    del at
    keys.sort()
    keys, counts = _runs(keys)
    pairs, n_users = _runs(keys // n)
    is_shared = n_users > 1
    kept = np.repeat(is_shared, n_users)
    by_pair = csc_array(
        (
            counts[kept].astype(np.float32),
            (keys[kept] % n).astype(np.int32),
            np.append(0, n_users[is_shared].cumsum()).astype(np.int32),
        ),
        (n, is_shared.sum()),
    )
    return by_pair.tocsr(), *np.divmod(pairs[is_shared], width)


def _runs(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values of a sorted array, and how many there are of each."""
    starts = np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])
    return values[starts], np.diff(starts, append=len(values))


def _credit(
    weights: csr_array,
    firsts: np.ndarray,
    seconds: np.ndarray,
    n_earlier: np.ndarray,
    sources: np.ndarray,
) -> Wording:
    def shaped(values: np.ndarray) -> csr_array:
        return csr_array((values, weights.indices, weights.indptr), weights.shape)

    by_term = shaped(np.arange(weights.nnz, dtype=np.int32)).tocsc()
    paid, received, before, after = _settle(
        by_term.indptr.astype(np.int64),
        by_term.indices.astype(np.int32, copy=False),
        by_term.data,
        n_earlier.astype(np.int32),
    )
    del by_term
    received *= weights.data
    early = np.flatnonzero((after > np.maximum(before, 1)) & (received > 0))
    doc_nos = np.repeat(
        np.arange(weights.shape[0], dtype=np.int32), np.diff(np.searchsorted(early, weights.indptr))
    )
    best = _best(doc_nos, received[early])
    doc_nos, early = doc_nos[best], early[best]
    columns = weights.indices[early]
    return Wording(
        shaped(received).sum(axis=1),
        links.dots(shaped(paid), weights, sources),
        EarlyTerms(
            doc_nos, firsts[columns], seconds[columns], before[early], after[early], received[early]
        ),
    )


def _best(doc_nos: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each document's highest values are, in order. Positive floats sort as their bits."""
    order = np.argsort((doc_nos.astype(np.int64) << 32) - values.view(np.int32), kind="stable")
    doc_nos = doc_nos[order]
    is_kept = np.ones(len(order), bool)
    is_kept[EARLY_TERMS:] = doc_nos[EARLY_TERMS:] != doc_nos[:-EARLY_TERMS]
    return order[is_kept]


@njit(cache=True, nogil=True)
def _settle(
    starts: np.ndarray, users: np.ndarray, entries: np.ndarray, n_earlier: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Per use: what it pays each earlier user, what it receives, and the users before and after.

    A term's users are in order of time, so those earlier than any one are its first few. Running
    sums from the last user back then settle all payments without visiting each pair.
    """
    paid, received = np.zeros(len(users), np.float32), np.zeros(len(users), np.float32)
    before, after = np.zeros(len(users), np.int32), np.zeros(len(users), np.int32)
    n_before = np.zeros(len(n_earlier), np.int32)
    n_with = np.zeros(len(n_earlier), np.int32)  # how many users have this many before them
    for term in range(len(starts) - 1):
        first, n_users = starts[term], starts[term + 1] - starts[term]
        count = 0
        for place in range(n_users):
            limit = n_earlier[users[first + place]]
            while users[first + count] < limit:
                count += 1
            # An undated document comes last in its period, yet follows none of it.
            while count > 0 and users[first + count - 1] >= limit:
                count -= 1
            n_before[place] = count
            n_with[count] += 1
        total, later = 0.0, 0
        for place in range(n_users - 1, -1, -1):
            entry, earlier = entries[first + place], n_before[place]
            received[entry], before[entry], after[entry] = total, earlier, later
            if earlier > 0:
                paid[entry] = math.log1p(n_with[earlier] / earlier) / n_with[earlier]
            if place > 0 and n_with[place] > 0:
                total += math.log1p(n_with[place] / place)
                later += n_with[place]
        for place in range(n_users):
            n_with[place] = 0
    return paid, received, before, after
