"""From text to TF-IDF."""

from typing import Any

import duckdb

from benchmarks.harness import Comparison, Job


def ours(job: Job) -> str:
    import textwake.analysis.terms  # noqa: F401

    corpus = job.corpus()
    with job.timed():
        tfidf = corpus.tfidf
    return _size(tfidf)


def peer(job: Job) -> str:
    tool = vectorizer()
    query = "select concat_ws(' ', title, text) from wake.documents where excluded is null"
    texts = [text for (text,) in duckdb.connect(job.loaded(), read_only=True).sql(query).fetchall()]
    with job.timed():
        tfidf = tool.fit_transform(texts)
    return _size(tfidf)


def vectorizer() -> Any:
    """As close to the paper's weighting as scikit-learn's options come."""
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True, dtype=np.float32)


def _size(tfidf: Any) -> str:
    return f"{tfidf.shape[1]:,} terms, {tfidf.nnz / tfidf.shape[0]:.1f} a document"


COMPARISONS = [Comparison("Text to TF-IDF", ours, "TfidfVectorizer", peer)]
