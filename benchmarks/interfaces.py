"""Each command that reads a built database, and each public view, macro and function."""

import time
from functools import partial
from pathlib import Path

from benchmarks.harness import Comparison, Job

# Users filter these, which have many rows for each document.
ONE_DOCUMENT = "doc_id = (select max(doc_id) from wake.stored_corpus)"
LONG_VIEWS = {"neighbors", "embeddings", "document_terms", "document_topics", "lineage"}
CALLS = (
    "from wake.lead_lag(k := 50, space := 'tfidf')",
    "from wake.author_lead_lag(k := 50, space := 'tfidf')",
    "from wake.rank_groups('wake.documents', venue, year)",
    "from wake.group_impact('wake.documents', venue)",
    "from author_bounds(0.9)",
    "select embed(title) from (from wake.documents limit 1000)",
    "from search((select max(title) from wake.documents))",
    "select name_key(name) from wake.authors",
)


def _built(job: Job) -> Path:
    path = job.folder / "built.duckdb"
    if not path.exists():
        job.textwake("build", path, job.parquet)
    return path


def command(name: str, job: Job) -> str:
    import duckdb

    database = _built(job)
    with duckdb.connect(database, read_only=True) as con:
        [(doc_id,)] = con.sql("select max(doc_id) from wake.stored_corpus").fetchall()
    arguments = {"explain": [doc_id], "sql": ["from wake.lead_lag order by score desc limit 10"]}
    with job.timed():
        job.textwake(name, database, *arguments.get(name, []))
    return "start of the process included"


def queries(job: Job) -> str:
    import duckdb

    import textwake

    con = textwake.connect(_built(job), read_only=True)
    con.execute("set enable_progress_bar = false")
    con.execute("set threads = ?", [job.threads])
    public = "select view_name from duckdb_views() where schema_name = 'wake' order by 1"
    wanted = [
        f"from wake.{view}" + (f" where {ONE_DOCUMENT}" if view in LONG_VIEWS else "")
        for (view,) in con.sql(public).fetchall()
    ]
    con.sql("select t_quantile(0.9, 5), embed(''), name_key('')").fetchall()  # their imports
    seconds, refused = {}, 0
    for query in [*wanted, *CALLS]:
        with job.timed():
            started = time.perf_counter()
            try:
                con.sql(query).to_arrow_table()
                seconds[query.partition(" where")[0]] = time.perf_counter() - started
            except duckdb.InvalidInputException:  # it needs citations that the collection lacks
                refused += 1
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:5]
    listed = ", ".join(f"`{query}` {seconds[query]:.2f} s" for query in slowest)
    return f"{len(seconds)} queries, {refused} more refused; slowest: {listed}"


COMPARISONS = [
    *(
        Comparison(f"`{name}`", partial(command, name))
        for name in ("status", "sql", "explain", "evaluate", "report")
    ),
    Comparison("Every view, macro and function", queries),
]
