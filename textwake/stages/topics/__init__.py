"""Fit ToT and, given yearly citations, TIOT, and store their topics."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.clusters import naming
from textwake.analysis.topics import describing, fitting
from textwake.analysis.topics.describing import Topics
from textwake.analysis.topics.gibbs import Settings
from textwake.analysis.topics.models import Evidence
from textwake.errors import TextwakeError
from textwake.stages.corpus import Corpus
from textwake.stages.options import TopicOptions
from textwake.stages.topics import evidence

MOST_TOPICS = 1000
LARGEST_PRIOR = 1e6
STORED_TERMS = 50


def run(con: DuckDBPyConnection, corpus: Corpus, options: TopicOptions) -> dict[str, Any]:
    settings = _settings(corpus, options)
    times = evidence.times(con)
    by_model: dict[str, Evidence] = {"tot": times}
    if citations := evidence.citations(con, np.diff(corpus.tokens.offsets) > 0, options):
        by_model["tiot"] = citations
    sweeps = options.sweeps or fitting.SWEEPS
    models = fitting.fit(corpus.tokens, settings, by_model, sweeps)

    tot = describing.read(models["tot"].chain)
    sums = models["tot"].sums()[:, tot.order]
    a, b = times.shapes(sums)
    densities = times.densities(sums, *evidence.periods(con)).T
    _store(con, corpus, "tot", tot, densities, beta_a=a, beta_b=b)
    details = {
        "topics": settings.n_topics,
        "sweeps": sweeps,
        "alpha": settings.alpha,
        "beta": settings.beta,
        "tokens": int(models["tot"].chain.lengths.sum()),
        "log_likelihood": {name: model.chain.log_likelihood() for name, model in models.items()},
        "citation_basis": None,
    }
    if citations:
        tiot = describing.read(models["tiot"].chain)
        partners, divergences = describing.pair(tiot.probabilities, tot.probabilities)
        _store(con, corpus, "tiot", tiot, None, tot_topic_id=partners + 1, divergence=divergences)
        details |= evidence.store_yearly_sums(con)
    return details


def _settings(corpus: Corpus, options: TopicOptions) -> Settings:
    if (options.topics or 0) > MOST_TOPICS:
        raise TextwakeError(f"--topics must be at most {MOST_TOPICS}, not {options.topics}.")
    for name in ("alpha", "beta", "gamma1", "gamma2"):
        if (prior := getattr(options, name) or 0) > LARGEST_PRIOR:
            raise TextwakeError(f"--{name} must be at most {LARGEST_PRIOR:g}, not {prior:g}.")
    return Settings(
        n_terms=len(corpus.vocabulary),
        n_topics=options.topics or fitting.default_topics(corpus.tokens),
        alpha=options.alpha or fitting.ALPHA,
        beta=options.beta or fitting.BETA,
        seed=options.seed,
    )


def _store(
    con: DuckDBPyConnection,
    corpus: Corpus,
    model: str,
    topics: Topics,
    densities: np.ndarray | None,
    **own_columns: np.ndarray,
) -> None:
    def insert(table: str, topic_nos: np.ndarray, **columns: Any) -> None:
        models = pa.repeat(model, len(topic_nos))
        database.insert(con, table, {"model": models, "topic_id": topic_nos + 1, **columns})

    names = describing.names(topics, corpus.tokens, corpus.vocabulary, corpus.idf)
    insert(
        "stored_topics",
        np.arange(len(names)),
        label=naming.labels(names),
        terms=pa.array([name.terms for name in names], pa.list_(pa.string())),
        n_documents=topics.sizes,
        **own_columns,
    )

    best = [describing.heaviest(counts, STORED_TERMS) for counts in topics.word_counts]
    topic_nos, term_nos = np.repeat(np.arange(len(best)), list(map(len, best))), np.hstack(best)
    insert(
        "stored_topic_terms",
        topic_nos,
        rank=np.hstack([np.arange(1, len(terms) + 1) for terms in best]),
        term=[corpus.vocabulary[term] for term in term_nos],
        probability=topics.probabilities[topic_nos, term_nos],
    )

    topic_nos, doc_nos = np.nonzero(topics.document_counts)
    n_tokens = topics.document_counts[topic_nos, doc_nos].astype(np.int32)
    weights = n_tokens / np.bincount(doc_nos, n_tokens)[doc_nos]
    insert("stored_document_topics", topic_nos, doc_no=doc_nos, n_tokens=n_tokens, weight=weights)

    by_period = np.zeros((len(names), corpus.period_no[-1] + 1))
    np.add.at(by_period, (topic_nos, corpus.period_no[doc_nos]), weights)
    topic_nos, period_nos = np.indices(by_period.shape).reshape(2, -1)
    insert(
        "stored_topic_periods",
        topic_nos,
        period_no=period_nos,
        n_documents=by_period.ravel(),
        density=pa.nulls(by_period.size) if densities is None else densities.ravel(),
    )
