"""A table of any origin, and the names by which its columns are known."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from textwake.errors import TextwakeError
from textwake.loader.fields.cells import plainly

PROBLEM = "textwake:problem"  # a column that says what is wrong with a damaged row


class NotACollection(TextwakeError):
    """An error if the file was named, but passed over if it merely lies in a folder."""


@dataclass
class Table:
    format: str
    columns: list[str]
    batches: Iterator[pa.RecordBatch]  # in JSON, later batches may bring more columns
    is_untyped: bool = False  # every cell is text, whatever it stands for


def distinct_names(names: list[str]) -> list[str]:
    """Give a name to each column that has none, or has an earlier column's."""
    seen: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        name = name.replace("\0", "").strip() or f"column{number}"
        while name.lower() in seen:
            name = f"{name}_{number}"
        seen[name.lower()] = name
    return list(seen.values())


def find(wanted: dict[str, str], columns: list[str]) -> dict[str, str]:
    """The column, if there is one, for each wanted field."""
    by_name = {plainly(column): column for column in reversed(columns)}
    return {
        field: found[0]
        for field, names in wanted.items()
        if (found := [by_name[name] for name in names.split() if name in by_name])
    }
