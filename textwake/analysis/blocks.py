"""Run blocks of work side by side."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

from textwake import resources
from textwake.messages import counted, say

PATIENCE_SECONDS = 20

Task = TypeVar("Task")
Result = TypeVar("Result")


def spans(n: int, n_spans: int) -> list[slice]:
    """Cut `range(n)` into nearly equal parts: at least one, and no more than `n`."""
    n_spans = max(1, min(n, int(n_spans)))
    return [slice(*ends) for ends in pairwise(n * i // n_spans for i in range(n_spans + 1))]


def on_threads(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Like `map`, on as many threads as are allowed."""
    threads = resources.current().threads
    if threads == 1:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order((pool.submit(work, task) for task in tasks), threads + 1)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    """The futures' results. They are drawn only a few `ahead`, which bounds the memory in use."""
    running: deque[Any] = deque()
    for future in futures:
        running.append(future)
        if len(running) >= ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def announced(results: Iterable[Result], sizes: list[int], doing: str) -> Iterator[Result]:
    """Pass the results through. If they take long, say once how long the rest will take."""
    started, left, is_said = time.perf_counter(), sum(sizes), False
    done = 0
    for result, size in zip(results, sizes, strict=True):
        yield result
        done, left, seconds = done + size, left - size, time.perf_counter() - started
        if not is_said and seconds > PATIENCE_SECONDS and left > done:
            say(f"{doing}: about {duration(seconds * left / done)} more.")
            is_said = True


def duration(seconds: float) -> str:
    """An estimate, no more precise than it deserves."""
    for unit, length in (("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return counted(round(seconds / length), unit)
    return counted(5 * max(1, round(seconds / 5)), "second")
