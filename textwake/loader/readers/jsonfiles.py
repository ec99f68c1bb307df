"""JSON and JSON Lines: the objects in a file, whatever envelope an API put them in."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import pyarrow as pa

from textwake.errors import TextwakeError
from textwake.loader import limits
from textwake.loader.readers.arrays import TEXTS, array, batched
from textwake.loader.readers.file import File
from textwake.loader.readers.plain import NAMES
from textwake.loader.readers.table import PROBLEM, Table, distinct_names, plainly

Item = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,\ufeff]*")
_ENVELOPES = ("message", "results", "items", "data", "papers", "citingPaper", "citedPaper")
_CONTENT = set(f"{NAMES['title']} {NAMES['text']} doi".split()) - {"message", "description"}


def is_json(head: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)*(?:\{\s*["}]|\]\s*$|$(?<=\[))|\s*\[{9}', head))


@dataclass
class _Damage:
    problem: str


def items(file: File) -> Iterator[Item]:
    """A line that is not JSON becomes an item with only a PROBLEM."""
    try:
        for value in _lines(file) if _is_json_lines(file.head) else _values(file):
            if isinstance(value, _Damage):
                yield {PROBLEM: value.problem}
            else:
                yield from _unwrapped(value, file.name)
    except RecursionError as error:
        raise limits.nested_too_deeply(file.name) from error


def _is_json_lines(head: str) -> bool:
    lines = [line.strip() for line in head.split("\n")[:-1] if line.strip()][:20]
    whole = sum(line[0] == "{" and line[-1] == "}" for line in lines)
    return whole > len(lines) / 2 and lines[0][0] == "{" and lines[0][-1] not in "{[,"


def _lines(file: File) -> Iterator[Any]:
    for number, line in enumerate(file.lines(), 1):
        if not line.isspace():
            try:
                yield _DECODER.decode(line)
            except ValueError:
                yield _Damage(f"line {number} is not valid JSON")


def _values(file: File) -> Iterator[Any]:
    """One value, or several end to end, as when pages of results are appended to a file."""
    text, end = file.text(), 0
    while (start := _GAP.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, end = _DECODER.raw_decode(text, start)
        except ValueError as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise TextwakeError(
                f"{file.name} is cut short or is not valid JSON{where}; mend it or export it again."
            ) from error
        yield value


def _unwrapped(value: Any, name: str, depth: int = 0) -> Iterator[Item]:
    if depth > limits.NESTING:
        raise limits.nested_too_deeply(name)
    if isinstance(value, list):
        for item in value:
            yield from _unwrapped(item, name, depth + 1)
    elif not isinstance(value, dict):
        yield {PROBLEM: f"{json.dumps(value)[:40]} stands where an object should"}
    elif (inner := _contents(value, is_outermost=depth == 0)) is not None:
        yield from _unwrapped(inner, name, depth + 1)
    else:
        yield value


def _contents(item: Item, is_outermost: bool) -> Any:
    """The records that this object holds, or None if it is a record itself."""
    if "title" in item and ("year" in item or "id" in item or "DOI" in item):
        return None
    if item and all(isinstance(value, dict) for value in item.values()) and is_outermost:
        if any(plainly(key) in _CONTENT for key in item):  # pandas' default: a dict per column
            rows = dict.fromkeys(row for column in item.values() for row in column)
            return [{key: column.get(row) for key, column in item.items()} for row in rows]
        if all(_has_content(value) for value in item.values()) and item.keys().isdisjoint(
            _ENVELOPES
        ):
            return [{"id": key} | value for key, value in item.items()]
    if isinstance(item.get("columns"), list) and isinstance(item.get("data"), list):
        names = [str(column) for column in item["columns"]]
        return [
            dict(zip(names, row, strict=False)) if isinstance(row, list) else row
            for row in item["data"]
        ]
    lists = [value for value in item.values() if isinstance(value, list) and value]
    if _has_content(item) and any(plainly(key) in ("year", "date") for key in item):
        return None
    if not _has_content(item):
        for key in _ENVELOPES:
            if isinstance(item.get(key), dict | list):
                return item[key]
        lists += [value for value in item.values() if _holds_records(value)]
    if not is_outermost or (_has_content(item) and "text" in item):
        return None
    return next((value for value in lists if _holds_records(value) or _has_content(value[0])), None)


def _has_content(value: Any) -> bool:
    return isinstance(value, dict) and any(plainly(key) in _CONTENT for key in value)


def _holds_records(value: Any) -> bool:
    return isinstance(value, dict) and any(
        isinstance(inner, list) and inner and _has_content(inner[0]) for inner in value.values()
    )


def table(objects: Iterator[Item], name: str) -> Table:
    batches = (_batch(batch, name) for batch in batched(objects))
    first = next(batches)
    columns = [column for column in first.schema.names if column != PROBLEM]
    return Table("JSON", columns, chain([first], batches))


def _batch(objects: list[Item], name: str) -> pa.RecordBatch:
    keys = list(dict.fromkeys(key for item in objects for key in item)) or [PROBLEM]
    if len(keys) > limits.COLUMNS or len(keys) * len(objects) > limits.SHEET_CELLS:
        raise limits.OverLimit(f"{name} has too many different keys to be a table; remove some.")
    columns = [_column([item.get(key) for item in objects], name) for key in keys]
    return pa.record_batch(columns, names=distinct_names(array(keys, pa.string()).to_pylist()))


def _column(values: list[Any], name: str) -> pa.Array:
    kinds = {type(value) for value in values} - {type(None)}
    if kinds <= {str}:
        return array(values, pa.string())
    if kinds == {list} and all(type(item) is str for value in values for item in value or ()):
        return array(values, TEXTS)
    if kinds & {list, dict}:
        for value in values:
            _check_depth(value, name)
        encoded = [None if value is None else json.dumps(value) for value in values]
        return pa.array(encoded, pa.json_())
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError, UnicodeError):  # mixed types, or huge numbers
        return array([None if value is None else str(value) for value in values], pa.string())


def _check_depth(value: Any, name: str, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth >= limits.NESTING:
            raise limits.nested_too_deeply(name)
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, name, depth + 1)
