"""Hand documents to workers, and end a worker that takes too long over one."""

import json
import pickle
import threading
import time

from textwake.loader import limits
from textwake.loader.extraction import Content, Unreadable
from textwake.loader.workers import Process, Workers

WORKER = "textwake.loader.extraction.worker"


def extract(workers: Workers, kind: str, data: bytes | str) -> Content:
    """`kind` names the module that reads the data."""
    process = workers.own()
    started = time.monotonic()
    line = _ask(process, (kind, data))
    if not line.endswith(b"\n"):
        workers.end_own()
        if time.monotonic() - started >= limits.DOCUMENT_SECONDS:
            raise Unreadable(f"takes over {limits.DOCUMENT_SECONDS} seconds to read; split it")
        raise Unreadable(
            f"is damaged, or needs more than {limits.DOCUMENT_MEMORY / 1e9:g} GB to read; "
            "check it or split it"
        )
    answer = json.loads(line)
    if "refusal" in answer:
        raise Unreadable(answer["refusal"])
    return Content(**answer)


def _ask(process: Process, request: tuple[str, bytes | str]) -> bytes:
    assert process.stdin and process.stdout
    timer = threading.Timer(limits.DOCUMENT_SECONDS, process.kill)
    timer.start()
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        return process.stdout.readline()
    except OSError:  # the process has ended
        return b""
    finally:
        timer.cancel()
