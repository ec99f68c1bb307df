"""What the steps of one load share. All of it is temporary, and named `textwake_*`."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import resources
from textwake.sql.scripts import Scripts

T = TypeVar("T")

SCRIPTS = Scripts.beside(__file__)
# Each statement waits several times for the busy thread to yield, which it does only this often.
SWITCH_SECONDS = 0.0002


@contextmanager
def workspace(con: DuckDBPyConnection) -> Iterator[None]:
    """Define the macros, then drop them and the one table that outlives the step that made it.

    After an error, rolling back drops them.
    """
    SCRIPTS.run(con, "macros")
    yield
    drop_macros(con, "macros")
    con.execute("drop table if exists textwake_works")


@contextmanager
def meanwhile(work: Callable[..., T], *arguments: Any) -> Iterator[Future[T]]:
    """Run Python on another thread while the block runs its SQL. With one thread, run it first."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, SWITCH_SECONDS))
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work, *arguments)
            if resources.current().threads == 1:
                future.result()
            yield future
    finally:
        sys.setswitchinterval(usual)


def drop_macros(con: DuckDBPyConnection, script: str) -> None:
    for macro in re.findall(r"temp macro (\w+)", SCRIPTS.text(script)):
        con.execute(f"drop macro {macro}")


def table(rows: Iterable[Sequence[object]], **types: pa.DataType) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(types)
    return pa.table(columns, schema=pa.schema(types))
