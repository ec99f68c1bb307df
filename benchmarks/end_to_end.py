"""textwake's commands beside a plain script for the paper's method. Imports count for both."""

import json
import warnings
from pathlib import Path
from typing import Any

import duckdb

from benchmarks import generate, terms
from benchmarks.harness import Comparison, Job
from benchmarks.neighbors import sample_of

K, CLUSTERS = 14, 13
PEER_SWEEPS = 20


def _compile(job: Job) -> None:
    """Leave numba's cache filled. `first_run` times that."""
    small = job.folder / "small.parquet"
    if not small.exists():
        generate.write(small, 300)
        job.textwake("build", job.new_database(), small)


def analyze(job: Job) -> str:
    _compile(job)
    database = job.new_database()
    with job.timed():
        job.textwake("load", database, job.parquet)
        job.textwake(
            "analyze", database, "--only=neighbors", "--only=clusters", f"--clusters={CLUSTERS}"
        )
    query = "select doc_id, score from wake.lead_lag(space := 'tfidf') where score is not null"
    with duckdb.connect(database, read_only=True) as con:
        scores = dict(con.sql(query).fetchall())
    (job.folder / "scores.json").write_text(json.dumps(scores))
    return f"{len(scores):,} documents scored"


def build(job: Job) -> str:
    _compile(job)
    database = job.new_database()
    with job.timed():
        job.textwake("build", database, job.parquet)
    with duckdb.connect(database, read_only=True) as con:
        stages = con.sql("select stage, seconds, details from wake.stages order by finished_at")
        seconds, details = {}, {}
        for stage, taken, chosen in stages.fetchall():
            seconds[stage], details[stage] = taken, json.loads(chosen)
    (job.folder / "details.json").write_text(json.dumps(details))
    parts = ", ".join(f"{stage} {taken:.1f} s" for stage, taken in seconds.items())
    recall = details["neighbors"]["lsa"]["recall"]
    return f"{parts}; recall {recall:.3f}; file {database.stat().st_size / 1e9:.2f} GB"


def script(job: Job) -> str:
    with job.timed():
        import numpy as np
        import pandas as pd
        from sklearn.cluster import KMeans
        from sklearn.neighbors import NearestNeighbors

        frame = _read(job.parquet)
        tfidf = terms.vectorizer().fit_transform(frame.content)
        labels = KMeans(CLUSTERS, n_init=10, random_state=0).fit_predict(tfidf)
        pd.crosstab(frame.year, labels)
        index = NearestNeighbors(metric="cosine", algorithm="brute", n_jobs=job.threads).fit(tfidf)
    queries, *scaling = sample_of(len(frame))
    with job.timed(*scaling):
        rows = index.kneighbors(tfidf[queries], K + 1, return_distance=False)
        years, asked = frame.year.to_numpy(), frame.iloc[queries].copy()
        asked["raw"] = np.sign(years[rows] - years[queries, None]).sum(axis=1)
        asked["score"] = (asked.raw - asked.groupby("year").raw.transform("mean")) / K
    ours = job.folder / "scores.json"
    if "id" not in asked or not ours.exists():
        return f"{len(frame):,} documents scored"
    agreement = asked.score.corr(asked["id"].astype(str).map(json.loads(ours.read_text())))
    return f"lead/lag correlates {agreement:.2f} with textwake's"


def script_and_lda(job: Job) -> str:
    script(job)
    chosen = json.loads((job.folder / "details.json").read_text())["topics"]
    contents = _read(job.parquet).content
    with job.timed():
        import tomotopy

        model = tomotopy.LDAModel(k=chosen["topics"], min_df=2, seed=0)
        for words in filter(None, map(terms.vectorizer().build_analyzer(), contents)):
            model.add_doc(words)
        warnings.filterwarnings("ignore", "The training result may differ")
        model.train(0, workers=job.threads)
    with job.timed(chosen["sweeps"] / PEER_SWEEPS, f"{PEER_SWEEPS} sweeps"):
        model.train(PEER_SWEEPS, workers=job.threads)
    return f"{chosen['topics']} topics, {chosen['sweeps']} sweeps"


def _read(parquet: Path) -> Any:
    import pandas as pd

    frame = pd.read_parquet(parquet).dropna(subset=["text", "year"])
    return frame.assign(content=frame.title.fillna("") + " " + frame.text)


COMPARISONS = [
    Comparison("`load`, neighbors and clusters", analyze, "scikit-learn and pandas", script),
    Comparison("`build`", build, "the same, and tomotopy's LDA", script_and_lda),
]
