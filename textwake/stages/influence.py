"""Infer and store each document's sources, and measure whose wording later documents took up."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import sparse_search
from textwake.analysis.influence import cohorts, lineage, wording
from textwake.stages.corpus import Corpus
from textwake.stages.options import InfluenceOptions


def run(con: DuckDBPyConnection, corpus: Corpus, options: InfluenceOptions) -> dict[str, Any]:
    is_complete = database.scalar(con, "select arg_max(is_complete, period_no) from wake.periods")
    is_too_recent = cohorts.too_recent(corpus.period_no, corpus.years, is_complete)
    cohort = cohorts.number(corpus.period_no, is_too_recent)

    closest = sparse_search.nearest_earlier(corpus.tfidf, corpus.n_earlier, lineage.CANDIDATES)
    titles = lineage.title_shares(corpus.tokens, corpus.idf)
    links = lineage.infer(closest, corpus.tfidf, titles, corpus.n_earlier, cohort)
    del closest
    spread = wording.measure(corpus.tfidf, corpus.tokens, corpus.n_earlier, links.sources)

    _store_lineage(con, links, spread.by_link)
    _store_early_terms(con, spread.early_terms)
    documents = {
        "doc_no": np.arange(len(corpus)),
        "cohort": cohort,
        "is_too_recent": is_too_recent,
        "wording": spread.totals,
        "n_tokens": np.diff(corpus.tokens.offsets),
    }
    database.insert(con, "stored_influence", documents)
    return {"links": int((links.sources >= 0).sum()), "too_recent": int(is_too_recent.sum())}


def _store_lineage(con: DuckDBPyConnection, links: lineage.Lineage, paid: np.ndarray) -> None:
    found = links.sources >= 0
    doc_nos, places = np.nonzero(found)
    rows = {
        "doc_no": doc_nos,
        "rank": places + 1,
        "source_no": links.sources[found],
        "similarity": links.similarities[found].clip(max=1),
        "credit": links.credits[found],
        "wording": paid[found],
    }
    database.insert(con, "stored_lineage", rows)


def _store_early_terms(con: DuckDBPyConnection, early: wording.EarlyTerms) -> None:
    rows = early._asdict() | {
        "rank": 1 + np.arange(len(early.doc_no)) - np.searchsorted(early.doc_no, early.doc_no),
        "second_term_no": pa.array(early.second_term_no, mask=early.second_term_no < 0),
    }
    database.insert(con, "stored_early_terms", rows)
