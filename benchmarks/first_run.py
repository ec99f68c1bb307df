"""A build of 1,000 documents, when numba has yet to compile and when it has."""

import os

import duckdb

from benchmarks.harness import Comparison, Job

DOCUMENTS = 1000


def small_build(job: Job) -> str:
    sample = job.folder / "sample.parquet"
    with duckdb.connect() as con:
        con.read_parquet(str(job.parquet)).order("hash(text)").limit(DOCUMENTS).write_parquet(
            str(sample)
        )
    cache = job.folder / "compiled"
    before = len(list(cache.rglob("*.nbc")))
    os.environ["NUMBA_CACHE_DIR"] = str(cache)
    with job.timed():
        job.textwake("build", job.new_database(), sample)
    return f"{len(list(cache.rglob('*.nbc'))) - before} kernels compiled"


COMPARISONS = [
    Comparison(f"`build` of {DOCUMENTS:,} documents, first run", small_build),
    Comparison(f"`build` of {DOCUMENTS:,} documents, later runs", small_build),
]
