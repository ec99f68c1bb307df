"""Choose each document's sources among its closest earlier texts, and give each its credit."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textwake.analysis.influence import cohorts, links
from textwake.analysis.neighbors.ranking import Matches
from textwake.analysis.text.terms import Tokens, count_terms

# More candidates than these find no more of the sources that are really cited.
CANDIDATES, SOURCES = 20, 10
# A short text can be close by a word or two, so it is matched as if it had this many more.
PADDING_TERMS = 25
# How much having all of a source's title adds to its match, and to its credit.
TITLE_IN_MATCH, TITLE_IN_CREDIT = 0.5, 2
# Without a limit, a run of form letters would outweigh everything else.
MOST_ACTIVITY = 2
# About what an average follower gives to all of its sources together.
MOST_CREDIT = 3


class Lineage(NamedTuple):
    """A row for each document, likeliest source first. Past its last source come -1 and 0."""

    sources: np.ndarray
    similarities: np.ndarray
    credits: np.ndarray


def infer(
    closest: Matches,
    tfidf: csr_array,
    titles: csr_array,
    n_earlier: np.ndarray,
    cohort: np.ndarray,
) -> Lineage:
    """`closest` holds each document's `CANDIDATES` nearest earlier ones by `tfidf`."""
    n_terms = np.diff(tfidf.indptr).astype(np.float32)
    padding = np.sqrt(n_terms / (n_terms + PADDING_TERMS))
    has_term = csr_array((np.sign(tfidf.data), tfidf.indices, tfidf.indptr), tfidf.shape)
    echoes = links.dots(has_term, titles, closest.rows) ** 2
    del has_term
    matches = closest.similarities * padding[closest.rows] * (1 + TITLE_IN_MATCH * echoes)

    order = np.argsort(-matches, axis=1, kind="stable")[:, :SOURCES]
    sources, similarities, matches, echoes = (
        np.take_along_axis(values, order, axis=1) for values in (*closest, matches, echoes)
    )
    typical = matches.sum(axis=1) / (sources >= 0).sum(axis=1).clip(1)
    weights = _activity(closest, n_earlier, cohort) ** 2 / np.where(typical > 0, typical, 1)
    ranks = np.arange(1, order.shape[1] + 1)
    credits = weights[:, None] * matches * (1 + TITLE_IN_CREDIT * echoes) / ranks
    return Lineage(sources, similarities, credits.clip(max=MOST_CREDIT).astype(np.float32))


def title_shares(tokens: Tokens, idf: np.ndarray) -> csr_array:
    """A row for each title, with each term's share of the title's summed IDF."""
    offsets = np.append(0, tokens.title_lengths.cumsum())
    skipped = np.repeat(tokens.offsets[:-1] - offsets[:-1], tokens.title_lengths)
    titles = count_terms(tokens.terms[np.arange(offsets[-1]) + skipped], offsets, len(idf))
    titles.data = idf[titles.indices]
    totals = titles.sum(axis=1)
    titles.data /= np.repeat(np.where(totals > 0, totals, 1), np.diff(titles.indptr))
    return titles


def _activity(closest: Matches, n_earlier: np.ndarray, cohort: np.ndarray) -> np.ndarray:
    """How much close and recent work each document had to draw on, against its cohort.

    It stands in for the length of a reference list. Recency is a place in the order of documents,
    so it means the same for a month of mail as for a century of papers.
    """
    places = (n_earlier + 1).astype(np.float32)
    recency = places[closest.rows] / places[:, None]
    activity = (closest.similarities * recency**2).sum(axis=1)
    return cohorts.relative(activity, cohort).clip(max=MOST_ACTIVITY)
