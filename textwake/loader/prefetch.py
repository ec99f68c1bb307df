"""Read on other threads, or in other processes, while the database stores what was read before.

Run as a program, this is such a process.
"""

import contextlib
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import pyarrow as pa

from textwake import messages, resources
from textwake.errors import TextwakeError
from textwake.loader import allocating
from textwake.loader.record import Source
from textwake.loader.workers import Workers, hide_pandas

# Reading this many lasts as long as compressing a row group. Under --memory, fewer must do.
BATCHES_AHEAD, BATCHES_AHEAD_IF_LIMITED = 16, 4
FILES_AHEAD = 4  # reading this many small exports lasts as long as storing a chunk
SMALL_BYTES = 10_000_000  # a database exports up to a few thousand records at a time
MOST_WORKERS = 6  # more would read faster than the database stores
# The memory allowed for each worker: a worker takes a third of it, and the rest is for storing.
BYTES_PER_WORKER = 1_000_000_000
MOST_ANSWER_BYTES = 64_000_000  # a file with more is read a batch at a time, by the load itself

Coming = Future[pa.RecordBatch | None]  # None after the last batch
ReadFile = Callable[[Any, Any], Source]  # from a source's portable file and its options


def ahead(sources: Iterator[Source], read_file: ReadFile) -> Generator[Source]:
    """Most exports are small, so such a source waits until the next few are being read.

    A table or an archive is open only until the next source is asked for. It waits only if all of
    it has been read.
    """
    if resources.current().threads == 1:
        yield from sources
        return
    n_workers = _n_workers()
    n_ahead = BATCHES_AHEAD_IF_LIMITED if resources.current().memory else BATCHES_AHEAD
    waiting: deque[Source] = deque()
    with _pool(1) as reader, _pool(max(n_workers, 1)) as askers, Workers(__name__) as workers:
        for source in sources:
            if source.portable and n_workers > 1:
                options = replace(source.options, citations=())  # which may be open tables
                answer = askers.submit(_ask, workers, (read_file, source.portable, options))
                waiting.append(replace(source, batches=_answered(source, answer), portable=None))
                while len(waiting) > FILES_AHEAD * n_workers:
                    yield waiting.popleft()
                continue
            ask_next = _asking(reader, source.batches)
            coming = deque(ask_next() for _ in range(n_ahead))
            is_small = _is_small_file(source.key)
            while len(waiting) > (FILES_AHEAD if is_small else 0):
                yield waiting.popleft()
            started = replace(source, batches=_batches(coming, ask_next), portable=None)
            if is_small:
                waiting.append(started)
            elif _is_one_batch(coming[0], coming[1]):
                waiting.append(replace(started, batches=iter([coming[0].result()])))
            else:
                yield started
        while waiting:
            yield waiting.popleft()


def _n_workers() -> int:
    allowed = resources.current()
    n_workers = min(allowed.threads, MOST_WORKERS)
    return min(n_workers, allowed.memory // BYTES_PER_WORKER) if allowed.memory else n_workers


@contextlib.contextmanager
def _pool(n_threads: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(n_threads)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _asking(reader: ThreadPoolExecutor, batches: Iterator[pa.RecordBatch]) -> Callable[[], Coming]:
    context = copy_context()  # it holds the limits, which the readers must keep to
    return lambda: reader.submit(context.run, lambda: next(batches, None))


def _is_small_file(key: str) -> bool:
    """Unlike `Path.is_file`, `isfile` takes a key too long for a name, such as a query."""
    return os.path.isfile(key) and Path(key).stat().st_size <= SMALL_BYTES  # noqa: PTH113


def _is_one_batch(first: Coming, second: Coming) -> bool:
    if first.exception() or second.exception():
        return False
    return first.result() is not None and second.result() is None


def _batches(coming: deque[Coming], ask_next: Callable[[], Coming]) -> Iterator[pa.RecordBatch]:
    while (batch := coming.popleft().result()) is not None:
        coming.append(ask_next())
        yield batch


def _answered(source: Source, answer: Future[Any]) -> Iterator[pa.RecordBatch]:
    """What a worker could not read is read here, which raises the errors and gives the messages."""
    if answer.result() is None:
        yield from source.batches
        return
    batches, extra_types, source.notes[:] = answer.result()
    source.extra_types.update(extra_types)
    yield from batches


def _ask(workers: Workers, request: object) -> Any:
    try:
        process = workers.own()
        assert process.stdin and process.stdout
        pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (OSError, ValueError, EOFError, pickle.UnpicklingError):
        workers.close()  # one has ended, and another might end the same way for every file
        return None


@allocating.quickly()
def _serve() -> None:
    said = BufferingHandler(capacity=sys.maxsize)
    messages.log.handlers = [said]
    with contextlib.suppress(EOFError):
        while True:
            answer = _answer(said, *pickle.load(sys.stdin.buffer))
            pickle.dump(answer, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
            sys.stdout.buffer.flush()


def _answer(said: BufferingHandler, read_file: ReadFile, file: Any, options: Any) -> Any:
    """A file's batches, column types and notes, unless there is more to tell."""
    batches, size = [], 0
    try:
        source = read_file(file, options)
        said.flush()  # the load has said this already
        for batch in source.batches:
            batches.append(batch)
            size += batch.nbytes
            if said.buffer or size > MOST_ANSWER_BYTES:
                return None
    except TextwakeError:
        return None
    return None if said.buffer else (batches, source.extra_types, source.notes)


if __name__ == "__main__":
    hide_pandas()
    _serve()
