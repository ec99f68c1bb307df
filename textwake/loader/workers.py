"""Processes that serve the loader's threads, through their standard input and output."""

import contextlib
import os
import subprocess
import sys
import threading

Process = subprocess.Popen[bytes]


class Workers:
    """Each thread that asks gets a process, which serves it until one of them ends."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._by_thread: dict[int, Process] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for process in list(self._by_thread.values()):
            _end(process)

    def own(self) -> Process:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise BrokenPipeError
            if thread not in self._by_thread:
                self._by_thread[thread] = _start(self._module)
            return self._by_thread[thread]

    def end_own(self) -> None:
        if process := self._by_thread.pop(threading.get_ident(), None):
            _end(process)


class _NoPandas:
    @staticmethod
    def find_spec(name: str, *details: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def hide_pandas() -> None:
    """For a process of our own. pyarrow imports pandas if it can, which takes 0.15 s and 40 MB."""
    sys.meta_path.insert(0, _NoPandas)


def _start(module: str) -> Process:
    """Not `multiprocessing`, which would run the user's script again.

    With -P, a Python file that lies among the user's documents is never imported.
    """
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _end(process: Process) -> None:
    with contextlib.suppress(OSError), process:
        process.kill()
