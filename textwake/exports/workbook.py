"""Write an Excel workbook in which no value changes: what Excel cannot hold as it is, is text."""

import math
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import xlsxwriter
from duckdb import DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType
from xlsxwriter.exceptions import FileCreateError

from textwake.errors import TextwakeError

# Excel's own limits. It counts characters in UTF-16 units, and keeps 15 digits of a number.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, MOST_DIGITS = 1_048_575, 16_384, 32_767, 15
# Excel has no dates before 1900, and takes that year for a leap year.
FIRST_DATE = datetime(1900, 3, 1)

DATE_FORMATS = {"date": "yyyy-mm-dd", "timestamp": "yyyy-mm-dd hh:mm:ss"}
NESTED = {"list", "array", "struct", "map"}
NUMBERS = {"boolean", "double", "decimal", "tinyint", "smallint", "integer", "bigint", "hugeint"}
NUMBERS |= {"utinyint", "usmallint", "uinteger", "ubigint"}
WIDTHS = (10, 60)  # the narrowest and widest column, in characters
ROWS_FOR_WIDTH = 100
ROWS_AT_ONCE = 2_000  # as Python objects, which take many times the memory


def write(tables: dict[str, DuckDBPyRelation], path: Path) -> None:
    # Rows go through temporary files, which are removed with the draft's folder.
    options = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    # Writing cells keeps one core busy, so the next tables are computed meanwhile.
    reader = ThreadPoolExecutor(1)
    try:
        read = reader.map(_rows, tables.values())
        with xlsxwriter.Workbook(path, options) as book:
            for (name, table), rows in zip(tables.items(), read, strict=True):
                _write_sheet(book, name, table, rows)
    except FileCreateError as error:
        raise error.args[0] from None  # the `OSError` itself, such as a full disk
    finally:
        reader.shutdown(cancel_futures=True)


def _rows(table: DuckDBPyRelation) -> pa.Table:
    values = ", ".join(f"{_plain(f'#{i}', kind)} as c{i}" for i, kind in enumerate(table.types, 1))
    return table.project(values).limit(MOST_ROWS + 1).to_arrow_table()


def _write_sheet(
    book: xlsxwriter.Workbook, name: str, table: DuckDBPyRelation, rows: pa.Table
) -> None:
    columns = [
        (title if part_no == 1 else f"{title} ({part_no})", kind.id, part)
        for title, kind, column in zip(table.columns, table.types, rows.columns, strict=True)
        for part_no, part in enumerate(_parts(column), 1)
    ]
    if len(rows) > MOST_ROWS or len(columns) > MOST_COLUMNS:
        raise TextwakeError(
            f"The table {name} does not fit a sheet, which holds {MOST_ROWS:,} rows and "
            f"{MOST_COLUMNS:,} columns: export it as .csv or .parquet."
        )

    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    dates = {kind: book.add_format({"num_format": code}) for kind, code in DATE_FORMATS.items()}
    for i, (title, _, part) in enumerate(columns):
        sheet.set_column(i, i, _width(title, part))
        sheet.write_string(0, i, title, bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)

    date_formats = [dates.get(kind) for _, kind, _ in columns]
    cells = pa.table({str(i): part for i, (*_, part) in enumerate(columns)})
    row_no = 0
    for batch in cells.to_batches(max_chunksize=ROWS_AT_ONCE):
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            row_no += 1
            for i, value in enumerate(row):
                if type(value) is float and math.isfinite(value):  # most cells
                    sheet.write_number(row_no, i, value)
                elif value is not None:
                    _write_cell(sheet, (row_no, i), value, date_formats[i])


def _plain(column: str, kind: DuckDBPyType) -> str:
    """SQL for the column as a number or as text. Dates are text, since Python lacks some."""
    if kind.id in NUMBERS:
        return column
    if kind.id == "float":
        return f"{column}::varchar::double"  # 0.1, and not 0.10000000149
    if kind == DuckDBPyType("varchar[]"):
        return f"array_to_string({column}, '; ')"
    if kind.id in NESTED:
        return f"to_json({column})::varchar"
    return f"{column}::varchar"


def _parts(column: pa.ChunkedArray) -> list[pa.ChunkedArray]:
    """The column, followed by as many more as its longest text needs to go on in."""
    import pyarrow.compute as pc

    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return [column]
    # A text has no more UTF-16 units than bytes, and at most two for a character.
    if (pc.max(pc.binary_length(column)).as_py() or 0) <= LONGEST_CELL:
        return [column]
    has_pairs = pc.any(pc.match_substring_regex(column, r"[\x{10000}-\x{10ffff}]")).as_py()
    step = LONGEST_CELL // 2 if has_pairs else LONGEST_CELL
    longest = pc.max(pc.utf8_length(column)).as_py()
    return [pc.utf8_slice_codeunits(column, at, at + step) for at in range(0, longest, step)]


def _width(title: str, column: pa.ChunkedArray) -> int:
    values = [] if pa.types.is_floating(column.type) else column[:ROWS_FOR_WIDTH].to_pylist()
    longest = max(len(str(value)) for value in [title, *values])
    narrowest, widest = WIDTHS
    return min(max(longest + 3, narrowest), widest)  # with room for the filter's button


def _write_cell(sheet: Any, at: tuple[int, int], value: Any, date_format: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(*at, value)
    elif date_format and (moment := _moment(value)):
        sheet.write_datetime(*at, moment, date_format)
    elif _is_exact(value):
        sheet.write_number(*at, value)
    elif value != "":
        sheet.write_string(*at, str(value))  # never a formula, a link or a number


def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:  # infinite, BC or after 9999
        return None
    return moment if moment >= FIRST_DATE else None


def _is_exact(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, Decimal):
        return len(format(value, "f").replace(".", "").strip("-0")) <= MOST_DIGITS
    return isinstance(value, int) and abs(value) < 10**MOST_DIGITS
