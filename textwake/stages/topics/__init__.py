"""Fit ToT and, given yearly citations, TIOT, and store their topics."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.clusters import consensus, naming
from textwake.analysis.topics import describing, fitting
from textwake.analysis.topics.describing import Topics
from textwake.analysis.topics.gibbs import Settings
from textwake.analysis.topics.models import Evidence
from textwake.errors import TextwakeError
from textwake.stages import labelling
from textwake.stages.corpus import Corpus
from textwake.stages.options import TopicOptions
from textwake.stages.topics import evidence

MOST_TOPICS = 1000
LARGEST_PRIOR = 1e6
STORED_TERMS = 50


def run(con: DuckDBPyConnection, corpus: Corpus, options: TopicOptions) -> dict[str, Any]:
    _refuse_absurd(options)
    query = "select cluster_id, label, terms from wake.stored_clusters order by cluster_id"
    clusters = con.sql(query).to_arrow_table()
    are_clusters = options.topics in (None, len(clusters)) and options.alpha is None
    settings = Settings(
        n_terms=len(corpus.vocabulary),
        n_topics=options.topics or len(clusters),
        alpha=options.alpha or fitting.ALPHA,
        beta=options.beta or fitting.BETA,
        seed=options.seed,
        home_prior=fitting.HOME_PRIOR if are_clusters else 0,
        background_prior=fitting.BACKGROUND_PRIOR if are_clusters else 0,
    )
    if settings.n_topics == len(clusters):
        start = _stored_labels(con, len(corpus))
    else:
        start = consensus.cluster(corpus.tfidf, settings.n_topics, options.seed).labels

    def identities(topics: Topics) -> pa.Table:
        """Each topic's id, label and terms, and the cluster that it is."""
        if are_clusters:
            return clusters.append_column("topic_id", clusters["cluster_id"])
        return _own_identities(corpus, topics)

    times = evidence.times(con)
    by_model: dict[str, Evidence] = {"tot": times}
    if citations := evidence.citations(con, np.diff(corpus.tokens.offsets) > 0, options):
        by_model["tiot"] = citations
    sweeps = options.sweeps or fitting.default_sweeps(corpus.tokens)
    models = fitting.fit(corpus.tokens, start, settings, by_model, sweeps)

    tot = describing.read(models["tot"].chain, largest_first=not are_clusters)
    sums = models["tot"].sums()[:, tot.order]
    a, b = times.shapes(sums)
    densities = times.densities(sums, *evidence.periods(con)).T
    tot_identities = identities(tot)
    _store(con, corpus, "tot", tot, tot_identities, densities, beta_a=a, beta_b=b)
    details = {
        "topics": settings.n_topics,
        "are_clusters": are_clusters,
        "sweeps": sweeps,
        "alpha": settings.alpha,
        "beta": settings.beta,
        "tokens": int(models["tot"].chain.lengths.sum()),
        "log_likelihood": {name: model.chain.log_likelihood() for name, model in models.items()},
        "citation_basis": None,
    }
    if citations:
        tiot = describing.read(models["tiot"].chain, largest_first=not are_clusters)
        partners, divergences = describing.pair(tiot.probabilities, tot.probabilities)
        pairs = {
            "tot_topic_id": tot_identities["topic_id"].take(partners),
            "divergence": divergences,
        }
        _store(con, corpus, "tiot", tiot, identities(tiot), None, **pairs)
        details |= evidence.coverage(con)
    return details


def _refuse_absurd(options: TopicOptions) -> None:
    if (options.topics or 0) > MOST_TOPICS:
        raise TextwakeError(f"--topics must be at most {MOST_TOPICS}, not {options.topics}.")
    for name in ("alpha", "beta", "gamma1", "gamma2"):
        if (prior := getattr(options, name) or 0) > LARGEST_PRIOR:
            raise TextwakeError(f"--{name} must be at most {LARGEST_PRIOR:g}, not {prior:g}.")


def _stored_labels(con: DuckDBPyConnection, n_documents: int) -> np.ndarray:
    """Each document's cluster, numbered from 0 in order of id, or -1."""
    query = "select doc_no, cluster_id from wake.stored_document_clusters"
    doc_nos, cluster_ids = con.sql(query).fetchnumpy().values()
    labels = np.full(n_documents, -1)
    labels[doc_nos] = np.unique(cluster_ids, return_inverse=True)[1]
    return labels


def _own_identities(corpus: Corpus, topics: Topics) -> pa.Table:
    names = describing.names(topics, corpus.tokens, corpus.vocabulary, corpus.idf)
    columns = {
        "topic_id": np.arange(1, len(names) + 1),
        "label": naming.labels(names, spelling=labelling.read_spellings(corpus, names)),
        "terms": pa.array([name.terms for name in names], pa.list_(pa.string())),
    }
    return pa.table(columns)


def _store(
    con: DuckDBPyConnection,
    corpus: Corpus,
    model: str,
    topics: Topics,
    identities: pa.Table,
    densities: np.ndarray | None,
    **own_columns: Any,
) -> None:
    columns = dict(zip(identities.column_names, identities.columns, strict=True))
    topic_ids = columns.pop("topic_id").to_numpy()

    def insert(table: str, topic_nos: np.ndarray, **columns: Any) -> None:
        keys = {"model": pa.repeat(model, len(topic_nos)), "topic_id": topic_ids[topic_nos]}
        database.insert(con, table, keys | columns)

    all_nos = np.arange(len(topic_ids))
    insert("stored_topics", all_nos, n_documents=topics.sizes, **columns, **own_columns)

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

    topic_nos, period_nos = np.indices((len(topic_ids), corpus.period_no[-1] + 1)).reshape(2, -1)
    density = pa.nulls(len(topic_nos)) if densities is None else densities.ravel()
    insert("stored_topic_periods", topic_nos, period_no=period_nos, density=density)
