"""The work and the bytes of the approximate `tfidf` search, as a Dask cluster would see them."""

import pickle
import time
from typing import Any

import numpy as np

from benchmarks.harness import Comparison, Job


def tasks(job: Job) -> str:
    from textwake.analysis.neighbors import sparse_search, sparse_tasks

    tfidf = job.corpus().tfidf
    sparse_search.EXACT_UP_TO = 0
    sparse_search.nearest(tfidf[:3000], 50)
    search, measured, shared = sparse_tasks.search, [], []

    def metered(*task: Any) -> Any:
        started = time.thread_time()
        found = search(*task)
        seconds = time.thread_time() - started
        measured.append([seconds, _megabytes(task[:3]), _megabytes(found)])
        shared[:] = task[3:]
        return found

    sparse_tasks.search = metered
    with job.timed():
        sparse_search.nearest(tfidf, 50)
    if not measured:
        return "too few documents"
    seconds, sent, returned = np.mean(measured, axis=0)
    return (
        f"{_megabytes(shared):.0f} MB for each worker, then {len(measured)} tasks; "
        f"each {seconds:.2f} CPU seconds, {sent:.2f} MB sent, {returned:.2f} MB returned"
    )


def _megabytes(value: Any) -> float:
    return len(pickle.dumps(value)) / 1e6


COMPARISONS = [Comparison("Tasks of the approximate search", tasks)]
