"""Where a search's tasks run: on this machine's threads, or on the Dask cluster that was named."""

import importlib.metadata
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol

from textwake import resources
from textwake.analysis import blocks
from textwake.errors import TextwakeError, import_extra

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 120


class Workers(Protocol):
    threads: int

    def share(self, value: Any) -> Any:
        """A stand-in for a large value that is an argument of many tasks."""

    def map(self, work: Callable[..., Any], tasks: Iterable[tuple]) -> Iterator[Any]:
        """`work(*task)` for each task, in order."""


@contextmanager
def available() -> Iterator[Workers]:
    scheduler = resources.current().scheduler
    if scheduler is None:
        yield _Threads()
        return
    distributed = import_extra("distributed", "dask")
    with ExitStack() as stack:
        if not isinstance(scheduler, distributed.Client):
            scheduler = stack.enter_context(_connect(distributed, scheduler))
        try:
            yield _Cluster(scheduler)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise TextwakeError(
                f"The Dask cluster lost the search ({type(error).__name__}): see that its "
                "scheduler is up and that its workers have 1 GB a thread, then run this again."
            ) from error


class _Threads:
    def __init__(self) -> None:
        self.threads = resources.current().threads

    def share(self, value: Any) -> Any:
        return value

    def map(self, work: Callable[..., Any], tasks: Iterable[tuple]) -> Iterator[Any]:
        return blocks.on_threads(lambda task: work(*task), tasks)


class _Cluster:
    def __init__(self, client: Any) -> None:
        self.client = client
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise TextwakeError(
                "The Dask cluster has no workers: start some with dask worker ADDRESS."
            ) from error
        version = importlib.metadata.version("textwake")
        theirs = client.run(importlib.metadata.version, "textwake", on_error="return")
        if any(
            isinstance(other, ImportError | str) and other != version for other in theirs.values()
        ):
            raise TextwakeError(f"Install textwake {version} on every worker of the Dask cluster.")
        self.threads = max(1, sum(client.nthreads().values()))

    def share(self, value: Any) -> Any:
        """As a task, the scheduler can make it again. Scattered data would die with a worker."""
        import dask

        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            return self.client.submit(pickle.loads, pickle.dumps(value), pure=False)

    def map(self, work: Callable[..., Any], tasks: Iterable[tuple]) -> Iterator[Any]:
        futures = (self.client.submit(work, *task, pure=False) for task in tasks)
        return blocks.in_order(futures, 2 * self.threads)


def _connect(distributed: Any, address: Any) -> Any:
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise TextwakeError(
            f"No Dask scheduler answers at {address!r}: give --scheduler the address that it "
            "printed, such as tcp://HOST:8786."
        ) from error
