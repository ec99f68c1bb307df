"""Arrow columns, with Python called only on the values that need it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from textwake.loader.fields.cleaning import MISSING

T = TypeVar("T")

BATCH_ROWS = 16_384
BATCH_CHARACTERS = 8_000_000  # several batches wait at once, and cleaning copies each
TEXTS = pa.list_(pa.string())
_SURROGATE = re.compile("[\ud800-\udfff]")


def batched(
    items: Iterable[T], characters: Callable[[T], int], most: int = BATCH_ROWS
) -> Iterator[list[T]]:
    """Books come in smaller batches than abstracts."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if len(batch) == most or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def array(values: Any, type: pa.DataType) -> pa.Array:
    """`pa.array`, which accepts the half emoji that JSON cut off at a fixed length leaves."""
    try:
        return pa.array(values, type)
    except UnicodeError:
        return pa.array(_encodable(values), type)


def _encodable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        items = [_encodable(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def is_list(column: pa.Array) -> bool:
    return isinstance(column.type, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def as_text(column: pa.Array) -> pa.Array:
    """Any column as trimmed strings, with blanks as nulls."""
    if is_list(column):
        return as_text(pc.binary_join(column.cast(TEXTS), "\n"))
    if pa.types.is_floating(column.type):
        # A column of whole numbers with gaps reaches us as floats.
        return each_distinct(column, _number_text, pa.string())
    text = pc.utf8_trim_whitespace(column.cast(pa.string()))
    blank = pc.equal(pc.binary_length(text), 0)
    return pc.if_else(blank, None, text) if blank.true_count else text


def as_strings(column: pa.Array) -> pa.Array:
    """Text as it is, and lists or objects as JSON."""
    if not pa.types.is_nested(column.type):
        return as_text(column)
    values = column.to_pylist()
    return array([json.dumps(v, default=str) if v else None for v in values], pa.string())


def _number_text(number: float) -> str | None:
    if number != number:
        return None
    return str(int(number)) if number.is_integer() else repr(number)


def without_missing(column: pa.Array) -> pa.Array:
    """Null where R, pandas or a spreadsheet wrote a word for it."""
    return pc.if_else(pc.is_in(column, pa.array(sorted(MISSING))), None, column)


def each_distinct(column: pa.Array, convert: Callable[[Any], Any], type: pa.DataType) -> pa.Array:
    encoded = column.dictionary_encode()
    converted = [convert(value) for value in encoded.dictionary.to_pylist()]
    return array(converted, type).take(encoded.indices)


def each_matching(column: pa.Array, pattern: str, convert: Callable[[str], str | None]) -> pa.Array:
    if column.null_count == len(column):  # compiling the pattern would take longer than all else
        return column
    matches = pc.match_substring_regex(column, pattern).fill_null(False)
    if not matches.true_count:
        return column
    converted = each_distinct(column.filter(matches), convert, pa.string())
    return pc.replace_with_mask(column, matches, converted)


def relist(lists: pa.Array, items: pa.Array, keep: pa.Array) -> pa.Array:
    """Put the converted items of `lists.flatten()` back. A list left empty is null."""
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    rows = np.repeat(np.arange(len(lists)), lengths)[keep.to_numpy(zero_copy_only=False)]
    counts = np.bincount(rows, minlength=len(lists))
    offsets = pa.array(np.concatenate([[0], np.cumsum(counts)]), pa.int32())
    kept = items.filter(keep) if keep.false_count else items
    return pa.ListArray.from_arrays(offsets, kept, mask=pa.array(counts == 0))
