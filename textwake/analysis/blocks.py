"""Run blocks of work on threads, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

from textwake import resources

Task = TypeVar("Task")
Result = TypeVar("Result")


def spans(n: int, n_spans: int) -> list[slice]:
    """Cut `range(n)` into nearly equal parts: at least one, and no more than `n`."""
    n_spans = max(1, min(n, int(n_spans)))
    return [slice(*ends) for ends in pairwise(n * i // n_spans for i in range(n_spans + 1))]


def on_threads(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Like `map`. Tasks are drawn only as results are taken, which bounds the memory in use."""
    threads = resources.current().threads
    if threads == 1:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(work, task))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
