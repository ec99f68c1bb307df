"""Kleinberg's bursts, for words and pairs of words, in his form for batches of documents.

In each step of time a term is in its base state or in a burst, where its share of the documents
is twice as high. Entering a burst has a cost, and the cheapest sequence of states is taken.
"""

from dataclasses import dataclass

import numpy as np

from textwake.analysis.clusters import time_bins
from textwake.analysis.text import pairs
from textwake.analysis.text.pairs import Counted
from textwake.analysis.text.terms import Terms

SCALE = 2  # Kleinberg's s
HIGHEST_SHARE = 0.99  # a share of 1 would make one document without the term impossible
LEAST_RATIO = 1.5  # of the plain shares inside and outside the burst
MOST_STEPS = 100  # the work grows with the steps times the terms
LEAST_STEP = 5  # documents; a smaller step has no share to speak of
# Rarer terms could hardly reach the least strength, and are most of the vocabulary.
LEAST_DOCUMENTS = 5
RAREST = 1e-4  # of the documents
MOST_BURSTS = 3000  # each is then compared with the others
FIRST_DOCUMENTS = 5


@dataclass(frozen=True)
class Burst:
    words: tuple[int, ...]
    start: int  # its first period
    end: int  # its last
    strength: float
    documents: np.ndarray  # those that use the term during the burst
    n_repeating: int  # of those, how many use it more than once
    n_titles: int
    n_outside: int
    first_documents: np.ndarray  # the first ever to use it


def find(terms: Terms, period_no: np.ndarray, lengths: np.ndarray) -> list[Burst]:
    """The strongest bursts. `lengths` is each document's number of different terms."""
    totals = np.bincount(period_no)
    edges = time_bins.cut(totals, MOST_STEPS, LEAST_STEP)
    n_steps = len(edges) - 1
    if n_steps < 2:
        return []
    step_of = np.searchsorted(edges, period_no, "right") - 1
    # Longer texts hold more of every term, so a step counts as the documents its length is worth.
    sizes = np.maximum(np.bincount(step_of, lengths) / lengths.mean(), 1)
    # Chance gives a likelihood ratio above x less than once in x tries, and each term is a try.
    weakest = np.log(len(terms.vocabulary) * n_steps)

    def in_part(part: Counted) -> list[Burst]:
        n_terms = len(part.first)
        cells = np.repeat(np.arange(n_terms) * n_steps, np.diff(part.postings.offsets))
        cells += step_of.take(part.postings.documents)
        counts = np.bincount(cells, minlength=n_terms * n_steps).reshape(n_terms, n_steps).T
        gains = burst_gains(counts, sizes)
        hopeful = np.flatnonzero(np.maximum(gains, 0).sum(axis=0) >= weakest)
        runs = best_runs(gains[:, hopeful], np.log(n_steps))
        return [
            _burst(part, hopeful[term], edges[start], edges[stop], strength, period_no)
            for term, start, stop, strength in zip(*runs, strict=True)
            if strength >= weakest
        ]

    least = max(LEAST_DOCUMENTS, int(RAREST * len(period_no)))
    parts = pairs.in_parts(in_part, terms.tokens, len(terms.vocabulary), least, singles=True)
    found = [burst for part in parts for burst in part if _stands_out(totals, burst)]
    return sorted(found, key=lambda burst: (-burst.strength, burst.words))[:MOST_BURSTS]


def _stands_out(totals: np.ndarray, burst: Burst) -> bool:
    """By plain counts too: a term that is in most texts does not grow with their length."""
    during = totals[burst.start : burst.end + 1].sum()
    return len(burst.documents) * (totals.sum() - during) >= LEAST_RATIO * burst.n_outside * during


def burst_gains(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each step (row) and term, the log of how much likelier a burst makes its count."""
    counts = np.minimum(counts, sizes[:, None])
    weights = time_bins.weights(sizes)
    base = np.minimum((weights / sizes) @ counts / weights.sum(), HIGHEST_SHARE)
    raised = np.minimum(SCALE * base, HIGHEST_SHARE)
    misses = sizes[:, None] - counts
    return counts * np.log(raised / base) + misses * (np.log1p(-raised) - np.log1p(-base))


def best_runs(gains: np.ndarray, cost: float) -> tuple[np.ndarray, ...]:
    """The term, first step, stop and total gain of each burst, by Viterbi on all terms at once."""
    n_steps, n_terms = gains.shape
    # How much better the best path that ends in a burst is than the best that does not.
    leads = np.empty_like(gains)
    lead = np.full(n_terms, -np.inf)
    for step in range(n_steps):
        leads[step] = lead = lead.clip(-cost, 0) + gains[step]
    bursting = np.zeros((n_steps + 2, n_terms), bool)
    for step in reversed(range(n_steps)):
        # Being in a burst already saves the cost of entering the one that follows.
        bursting[step + 1] = leads[step] > np.where(bursting[step + 2], -cost, 0)
    terms, changes = np.nonzero(np.diff(bursting, axis=0).T)
    terms, starts, stops = terms[::2], changes[::2], changes[1::2]
    totals = np.vstack([np.zeros(n_terms), gains.cumsum(axis=0)])
    return terms, starts, stops, totals[stops, terms] - totals[starts, terms]


def _burst(
    part: Counted, term: int, start: int, stop: int, strength: float, period_no: np.ndarray
) -> Burst:
    postings = part.postings
    uses = slice(postings.offsets[term], postings.offsets[term + 1])
    documents = postings.documents[uses]
    during = slice(*np.searchsorted(documents, np.searchsorted(period_no, [start, stop])))
    in_title = postings.title_counts[uses][during]
    first, second = int(part.first[term]), int(part.second[term])
    inside = documents[during].copy()
    return Burst(
        words=(first,) if second < 0 else (first, second),
        start=int(period_no[inside[0]]),
        end=int(period_no[inside[-1]]),
        strength=float(strength),
        documents=inside,
        n_repeating=int(np.count_nonzero(postings.counts[uses][during] - in_title > 1)),
        n_titles=int(np.count_nonzero(in_title)),
        n_outside=len(documents) - len(inside),
        first_documents=documents[:FIRST_DOCUMENTS].copy(),
    )
