"""Infer and store each document's sources, and measure whose wording later documents took up."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.influence import cohorts, lineage, uptake
from textwake.analysis.neighbors import ranking, sparse_search
from textwake.analysis.neighbors.ranking import Matches
from textwake.stages.corpus import Corpus
from textwake.stages.options import InfluenceOptions

STORED_MATCHES = """
    select doc_no, neighbor_no, similarity
    from wake.stored_neighbors
    where space = 'tfidf' and neighbor_no < doc_no
"""


def run(con: DuckDBPyConnection, corpus: Corpus, options: InfluenceOptions) -> dict[str, Any]:
    is_complete = database.scalar(con, "select arg_max(is_complete, period_no) from wake.periods")
    is_too_recent = cohorts.too_recent(corpus.period_no, corpus.years, is_complete)
    cohort = cohorts.number(corpus.period_no, is_too_recent)

    closest, search = closest_earlier(con, corpus, lineage.CANDIDATES)
    titles = lineage.title_shares(corpus.tokens, corpus.idf)
    links = lineage.infer(closest, corpus.tfidf, titles, corpus.n_earlier, cohort)
    del closest
    paid = uptake.measure(corpus.tfidf, corpus.tokens, corpus.n_earlier, links.sources)

    _store_lineage(con, links, paid.by_link)
    _store_early_terms(con, paid.early_terms)
    n_tokens = np.diff(corpus.tokens.offsets)
    documents = {
        "doc_no": np.arange(len(corpus)),
        "cohort": cohort,
        "is_too_recent": is_too_recent,
        "uptake": paid.totals,
        "n_tokens": n_tokens,
        "unscored": _unscored(con, corpus, n_tokens, is_too_recent),
    }
    database.insert(con, "stored_influence", documents)
    n_links = int((links.sources >= 0).sum())
    return {"links": n_links, "too_recent": int(is_too_recent.sum()), "tfidf": search}


def _unscored(
    con: DuckDBPyConnection, corpus: Corpus, n_tokens: np.ndarray, is_too_recent: np.ndarray
) -> pa.Array:
    """The first reason that applies to each document, or null."""
    flags = con.sql("select is_boilerplate from wake.stored_corpus order by doc_no").fetchnumpy()
    reasons = {
        "boilerplate": flags["is_boilerplate"],
        "no terms": n_tokens == 0,
        "too recent": is_too_recent,
        "no contemporaries": cohorts.alone(corpus.period_no),
    }
    first = np.select(list(reasons.values()), list(reasons), "")
    return pa.array(first, pa.string(), mask=first == "")


def closest_earlier(
    con: DuckDBPyConnection, corpus: Corpus, k: int
) -> tuple[Matches, dict[str, Any]]:
    """Each document's `k` nearest earlier ones by `tfidf`, and how the search went.

    Only a document with fewer than that among its stored neighbors is searched for. Those are
    mostly the early ones, which have the least to search.
    """
    known = ranking.empty(len(corpus), k)
    for batch in con.sql(STORED_MATCHES).to_arrow_reader():
        doc_nos, rows, similarities = (column.to_numpy() for column in batch.columns)
        is_earlier = rows < corpus.n_earlier[doc_nos]
        ranking.merge(known, doc_nos[is_earlier], ranking.keys_of(similarities, rows)[is_earlier])

    is_known = known[:, 0] > ranking.NO_MATCH
    limits = np.where(is_known, 0, corpus.n_earlier)
    closest, details = sparse_search.nearest_earlier(corpus.tfidf, limits, k)
    closest.rows[is_known], closest.similarities[is_known] = ranking.to_matches(known[is_known])
    return closest, details


def _store_lineage(con: DuckDBPyConnection, links: lineage.Lineage, paid: np.ndarray) -> None:
    found = links.sources >= 0
    doc_nos, places = np.nonzero(found)
    rows = {
        "doc_no": doc_nos,
        "rank": places + 1,
        "source_no": links.sources[found],
        "similarity": links.similarities[found].clip(max=1),
        "credit": links.credits[found],
        "uptake": paid[found],
    }
    database.insert(con, "stored_lineage", rows)


def _store_early_terms(con: DuckDBPyConnection, early: uptake.EarlyTerms) -> None:
    rows = early._asdict() | {
        "rank": 1 + np.arange(len(early.doc_no)) - np.searchsorted(early.doc_no, early.doc_no),
        "second_term_no": pa.array(early.second_term_no, mask=early.second_term_no < 0),
    }
    database.insert(con, "stored_early_terms", rows)
