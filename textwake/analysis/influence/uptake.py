"""Measure uptake: each later use of a word or word pair pays the documents that used it before.

The users of a term at one time share `ln(users so far / earlier users)`, and pay it to each earlier
user. So a user receives `ln(all users / users up to and including its own time)` in all, with
`PRIOR_USERS` added to each count. Uptake over its cohort's mean is a document's wording.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis.influence import links
from textwake.analysis.kernels import kernel
from textwake.analysis.neighbors.sparse_kernel import Block
from textwake.analysis.text import terms
from textwake.analysis.text.pairs import count_pairs
from textwake.analysis.text.terms import Tokens

# A pair of words says more about where it came from than either word does.
PAIR_WEIGHT = 2
# Every term counts as if this many had used it before, so that one reuse is not a doubling.
PRIOR_USERS = 5
EARLY_TERMS = 10

# A term at some point in time. One record is one read from memory, where five arrays would be five.
_ACCOUNT = np.dtype(
    [
        ("due", np.float64),  # what the users to come will pay a user now
        ("price", np.float32),  # what a user now pays each earlier one
        ("n_before", np.int32),
        ("n_later", np.int32),
        ("n_waiting", np.int32),  # going back, the users whose last earlier one is still to be met
    ]
)
# The columns of pairs come after those of words.
_EARLY_TERM = np.dtype(
    [("column", np.int32), ("n_earlier", np.int32), ("n_later", np.int32), ("uptake", np.float32)]
)


class EarlyTerms(NamedTuple):
    """Uses of a term that more documents, and at least two, took up afterwards than had before."""

    doc_no: np.ndarray
    term_no: np.ndarray
    second_term_no: np.ndarray  # -1 for a single word
    n_earlier: np.ndarray
    n_later: np.ndarray
    uptake: np.ndarray


class Uptake(NamedTuple):
    totals: np.ndarray  # per document
    by_link: np.ndarray  # shaped like the sources: the part of the source's total that is paid here
    early_terms: EarlyTerms


def measure(tfidf: csr_array, tokens: Tokens, n_earlier: np.ndarray, sources: np.ndarray) -> Uptake:
    n_documents, n_terms = tfidf.shape
    counts, firsts, seconds = count_pairs(tokens, n_terms)
    n_users = np.bincount(counts.indices, minlength=len(firsts))
    pairs = terms.tfidf(counts, terms.idf(n_users, n_documents))
    pairs.data *= PAIR_WEIGHT
    del counts

    n_earlier = n_earlier.astype(np.int64)
    askers = np.argsort(n_earlier, kind="stable")
    asker_starts = np.searchsorted(n_earlier[askers], np.arange(n_documents + 1))
    totals, by_link = np.zeros(n_documents, np.float32), np.zeros(sources.shape, np.float32)
    best = np.zeros((n_documents, EARLY_TERMS), _EARLY_TERM)

    def settle(weights: csr_array, first_column: int) -> None:
        rows = Block.of(weights)
        paid = _settle(rows, askers, asker_starts, totals, best, first_column)
        payments = csr_array((paid, weights.indices, weights.indptr), weights.shape)
        by_link[:] += links.dots(payments, weights, sources)

    settle(pairs, n_terms)
    del pairs
    settle(tfidf, 0)

    is_found = best["uptake"] > 0
    early = best[is_found]
    return Uptake(
        totals,
        by_link,
        EarlyTerms(
            np.repeat(np.arange(n_documents, dtype=np.int32), is_found.sum(axis=1)),
            np.append(np.arange(n_terms), firsts).astype(np.int32)[early["column"]],
            np.append(np.full(n_terms, -1), seconds).astype(np.int32)[early["column"]],
            *(np.ascontiguousarray(early[name]) for name in ("n_earlier", "n_later", "uptake")),
        ),
    )


@kernel()
def _count_peers(
    rows: Block, askers: np.ndarray, asker_starts: np.ndarray, accounts: np.ndarray
) -> np.ndarray:
    """For each use, the users for whom it is the last earlier one. Add up what all users pay."""
    peers = np.empty(len(rows.terms), np.int32)
    for term in rows.terms:
        accounts[term].n_before += 1
    for row in range(len(rows.starts) - 2, -1, -1):
        for entry in range(rows.starts[row], rows.starts[row + 1]):
            account = accounts[rows.terms[entry]]
            peers[entry] = account.n_waiting
            if account.n_waiting:
                account.due += _payment(account.n_waiting, account.n_before)
                account.n_later += account.n_waiting
                account.n_waiting = 0
            account.n_before -= 1
        for asker in askers[asker_starts[row] : asker_starts[row + 1]]:
            for entry in range(rows.starts[asker], rows.starts[asker + 1]):
                accounts[rows.terms[entry]].n_waiting += 1
    return peers


@kernel()
def _settle(
    rows: Block,
    askers: np.ndarray,
    asker_starts: np.ndarray,
    totals: np.ndarray,
    best: np.ndarray,
    first_column: int,
) -> np.ndarray:
    """What each use pays each earlier user. What it receives is added to `totals` and `best`.

    The documents with just `i` earlier ones are `askers[asker_starts[i] : asker_starts[i + 1]]`.
    A pass back through time and one forward, with an account for each term, settle all payments
    without visiting each pair of users.
    """
    accounts = np.zeros(rows.n_terms, _ACCOUNT)
    peers = _count_peers(rows, askers, asker_starts, accounts)
    paid, before = np.empty(len(peers), np.float32), np.empty(len(peers), np.int32)
    for row in range(len(totals)):
        for asker in askers[asker_starts[row] : asker_starts[row + 1]]:
            for entry in range(rows.starts[asker], rows.starts[asker + 1]):
                account = accounts[rows.terms[entry]]
                paid[entry], before[entry] = account.price, account.n_before
        for entry in range(rows.starts[row], rows.starts[row + 1]):
            account = accounts[rows.terms[entry]]
            received = np.float32(account.due * rows.weights[entry] * (account.n_later > 0))
            totals[row] += received
            if (account.n_later > max(before[entry], 1)) & (received > best[row, -1].uptake):
                place = _make_room(best, row, received)
                place.column, place.uptake = first_column + rows.terms[entry], received
                place.n_earlier, place.n_later = before[entry], account.n_later
            account.n_before += 1
            if peers[entry]:
                payment = _payment(peers[entry], account.n_before)
                account.price = payment / peers[entry]
                account.due -= payment
                account.n_later -= peers[entry]
    return paid


@kernel(inline="always")
def _payment(n_peers: int, n_before: int) -> float:
    """What the users of a term at one time together pay each earlier user."""
    return math.log(1 + n_peers / (n_before + PRIOR_USERS))


@kernel(inline="always")
def _make_room(best: np.ndarray, row: int, uptake: np.float32) -> Any:
    """Move a document's lower early terms down, and return the record that is freed."""
    place = EARLY_TERMS - 1
    while place > 0 and best[row, place - 1].uptake < uptake:
        best[row, place] = best[row, place - 1]
        place -= 1
    return best[row, place]
