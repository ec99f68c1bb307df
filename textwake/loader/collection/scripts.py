"""Run the SQL files in this folder. Their scratch tables are temporary, and named `textwake_*`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection


def text(script: str) -> str:
    return Path(__file__).with_name(f"{script}.sql").read_text(encoding="utf-8")


def run(con: DuckDBPyConnection, script: str, **parameters: object) -> list[tuple[Any, ...]]:
    """Run each statement with the parameters that it names, and return the rows of the last."""
    for statement in con.extract_statements(text(script)):
        con.execute(statement, {name: parameters[name] for name in statement.named_parameters})
    return con.fetchall()


def clear(con: DuckDBPyConnection) -> None:
    """Drop the macros, and the one scratch table that outlives the step that made it."""
    for macro in re.findall(r"temp macro (\w+)", text("macros")):
        con.execute(f"drop macro {macro}")
    con.execute("drop table textwake_works")


@contextmanager
def lend(con: DuckDBPyConnection, name: str, table: pa.Table) -> Iterator[None]:
    """Let SQL read an Arrow table by name."""
    con.register(name, table)
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # an aborted transaction drops the view itself
            con.unregister(name)


def table(rows: Iterable[Sequence[object]], **types: pa.DataType) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(types)
    return pa.table(columns, schema=pa.schema(types))
