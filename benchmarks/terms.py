"""From text to TF-IDF."""

from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from benchmarks.harness import Comparison, Job


def ours(job: Job) -> str:
    warm_up()
    corpus = job.corpus()
    with job.timed():
        tfidf = corpus.tfidf
    return _size(tfidf)


def peer(job: Job) -> str:
    tool, contents = vectorizer(), texts(job)
    with job.timed():
        tfidf = tool.fit_transform(contents)
    return _size(tfidf)


def warm_up() -> None:
    """Import the modules and load the kernels, as the peers' imports go untimed too."""
    import textwake
    from textwake.stages.corpus import Corpus
    from textwake.stages.options import TermOptions

    with textwake.connect() as con:
        texts = ["red foxes hunt", "red deer graze"]
        textwake.load(con, pa.table({"text": texts, "year": [2000, 2001]}))
        assert Corpus(con, TermOptions()).tfidf.nnz


def texts(job: Job) -> list[str]:
    query = "select concat_ws(' ', title, text) from wake.documents where excluded is null"
    with duckdb.connect(job.loaded(), read_only=True) as con:
        con.execute("set enable_progress_bar = false")
        return [text for (text,) in con.sql(query).fetchall()]


def vectorizer() -> Any:
    """As close to the paper's weighting as scikit-learn's options come."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True, dtype=np.float32)


def _size(tfidf: Any) -> str:
    return f"{tfidf.shape[1]:,} terms, {tfidf.nnz / tfidf.shape[0]:.1f} a document"


COMPARISONS = [Comparison("Text to TF-IDF", ours, "TfidfVectorizer", peer)]
