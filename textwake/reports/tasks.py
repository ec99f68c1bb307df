"""Tasks that run at the same time, and may wait for each other."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

# A task holds its thread while it waits, so there must be more threads than a report has tasks.
MOST_THREADS = 1000


class Tasks(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(MOST_THREADS)
        self._started: dict[str, Future[Any]] = {}
        self._starting = threading.Lock()

    def once(self, key: str, task: Callable[[], Any]) -> Future[Any]:
        """Start the task, unless one with this key has been started."""
        with self._starting:
            if key not in self._started:
                self._started[key] = self.submit(task)
            return self._started[key]
