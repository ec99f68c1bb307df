"""Run a report's queries, and keep each result with the SQL that a reader can run to check it."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from string import Template
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from textwake.errors import TextwakeError
from textwake.reports.copies import Copies, Description
from textwake.reports.options import ReportOptions
from textwake.reports.privacy import as_excerpt, is_private, redact, shorten, without_folders
from textwake.sql.scripts import Scripts

QUERIES = Scripts(Path(__file__).parent / "queries")
MOST_SECTION_ROWS = 1000
# Several queries include each of these, so they run once.
COSTLY_FILES = ("groups", "kept_documents", "top_documents")
# It has none of the user's own columns, whose names could clash with those of a query. The line
# break ends a comment that the condition may close with.
CHOSEN = "select doc_id from wake.document_details where {}\n"
SUBSET = "(select * from wake.documents where doc_id in (\n    {}))"

Row = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """A list of rows that knows where it came from."""

    name: str
    sql: str
    columns: list[str]
    rows: list[Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def tuples(self) -> list[list[Any]]:
        return [list(row.values()) for row in self.rows]

    def named(self, name: str) -> "Result":
        """The same rows for a table, which takes its id and its file's name from the result's."""
        return replace(self, name=name)

    def is_number(self, column: str) -> bool:
        return any(type(row[column]) in (int, float) for row in self.rows)

    def having(self, **values: object) -> list[Row]:
        return [row for row in self.rows if all(row[key] == v for key, v in values.items())]


@dataclass(frozen=True)
class Section:
    """A user's own query. The first line of its opening comment is the heading."""

    heading: str
    about: str
    result: Result
    is_cut: bool


class Queries:
    """Call with the name of a file in `queries/`. Each runs once, and only if a template asks.

    In a file, `$top` is the length of a ranking, `$documents` the documents that may be named, and
    `$other_file` that query. They are written in, not bound, so that the SQL runs as printed.
    `$influence` and `$document_clusters` are those views, or stand-ins while their stage is stale.
    """

    def __init__(self, con: DuckDBPyConnection, options: ReportOptions) -> None:
        current = con.execute("select stage from wake.stages where is_current").fetchall()
        self._values = {
            "top": str(int(options.top)),
            "documents": "wake.documents",
            "influence": "wake.influence" if ("influence",) in current else "$no_influence",
            "document_clusters": (
                "wake.document_clusters" if ("clusters",) in current else "$no_clusters"
            ),
        }
        self._printed: dict[str, str] = {}
        if options.where:
            _check_condition(con, options.where)
        self._copies = Copies(con)
        if where := options.where:
            chosen = self._copies.stored(CHOSEN.format(where), is_users=True)
            self._values["documents"] = SUBSET.format(chosen)
            shown = "<condition>" if is_private(where) else where
            self._printed["documents"] = SUBSET.format(CHOSEN.format(shown))

    def __call__(self, file: str, name: str = "", **values: str) -> Result:
        """A file that is run with different `values` needs a `name` for each result."""
        name = name or file

        def run() -> Result:
            printed = self._text(file, self._values | self._printed | values, to_run=False)
            return _result(name, printed, *self._run(file, values))

        return self._copies.tasks.once(name, run).result()

    def columns(self, file: str, **values: str) -> dict[str, list[Any]]:
        """A long result by column, as it comes: the caller redacts it."""
        description, rows = self._run(file, values)
        names = [column[0] for column in description]
        columns = list(zip(*rows, strict=True)) or [()] * len(names)
        return dict(zip(names, map(list, columns), strict=True))

    def together(self, task: Callable[[str], Any], names: Iterable[str]) -> dict[str, Any]:
        """Do a task for each name, all at once, so that their queries can use several cores."""
        started = {name: self._copies.tasks.submit(task, name) for name in names}
        return {name: future.result() for name, future in started.items()}

    def close(self) -> None:
        self._copies.close()

    def _run(self, file: str, values: dict[str, str]) -> tuple[Description, list[tuple[Any, ...]]]:
        return self._copies.run(self._text(file, self._values | values, to_run=True))

    def _text(self, file: str, values: dict[str, str], to_run: bool) -> str:
        """A value that starts with `$` stands for that file."""
        template = Template(QUERIES.text(file).strip())
        filled = {}
        for key in template.get_identifiers():
            value = values.get(key, f"${key}")
            if value.startswith("$"):
                value = self._text(value[1:], values, to_run).replace("\n", "\n    ")
            filled[key] = value
        sql = template.substitute(filled)
        return self._copies.stored(sql) if to_run and file in COSTLY_FILES else sql


def own_section(con: DuckDBPyConnection, file: str) -> Section:
    """DuckDB's `query` takes a single select, so a report never changes the database."""
    path = Path(file).expanduser()
    try:
        sql = path.read_text(encoding="utf-8-sig").strip()
        # Selecting from the query also gives repeated column names a suffix.
        limited = f"select * from query(?) limit {MOST_SECTION_ROWS + 1}"
        printed = "" if is_private(sql) else sql
        relation = con.sql(limited, params=[sql])
        # By way of Arrow, which reads a time zone without another library.
        rows = [tuple(row.values()) for row in relation.to_arrow_table().to_pylist()]
        result = _result(path.stem, printed, relation.description, rows, may_hold_paths=True)
    except OSError as error:
        raise TextwakeError(f"Cannot read the section {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise TextwakeError(f"The section {file} is not UTF-8: save it as that.") from error
    except duckdb.Error as error:
        raise TextwakeError(f"Fix the query in {file}: {_first_line(error)}") from error
    comment = []
    for line in redact(sql).splitlines():
        if not line.startswith("--"):
            break
        comment.append(line.lstrip("- "))
    heading, *about = comment or [path.stem.replace("_", " ")]
    is_cut = len(result) > MOST_SECTION_ROWS
    del result.rows[MOST_SECTION_ROWS:]
    return Section(heading, " ".join(about).strip(), result, is_cut)


def _check_condition(con: DuckDBPyConnection, where: str) -> None:
    subset = SUBSET.format(CHOSEN.format(where))
    try:
        rows = con.execute("from query(?)", [f"select count(*) from {subset}"]).fetchall()
    except duckdb.Error as error:
        raise TextwakeError(
            f"--where takes a condition on wake.document_details: {_first_line(error)}"
        ) from error
    if rows == [(0,)]:
        raise TextwakeError(f"No document meets --where {where}: loosen the condition.")


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _result(
    name: str,
    sql: str,
    description: Description,
    rows: list[tuple[Any, ...]],
    may_hold_paths: bool = False,
) -> Result:
    types = {_plain(column[0], may_hold_paths): str(column[1]) for column in description}

    def shown(column: str, value: Any) -> Any:
        if value and types[column] == "JSON":  # such as settings, whose values may be paths
            return _plain(json.loads(value), may_hold_paths=True)
        if column == "excerpt" and isinstance(value, str):
            value = as_excerpt(value)
        return _plain(value, may_hold_paths)

    plain_rows = [
        {column: shown(column, value) for column, value in zip(types, row, strict=False)}
        for row in rows
    ]
    return Result(name, sql, list(types), plain_rows)


def _plain(value: Any, may_hold_paths: bool) -> Any:
    """A value that JSON can hold and a stranger may see."""
    match value:
        case None | bool() | int():
            return value
        case Decimal() if value == value.to_integral_value():
            return int(value)
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return [_plain(item, may_hold_paths) for item in value]
        case dict():
            return {redact(key): _plain(item, may_hold_paths) for key, item in value.items()}
        case _:
            return shorten(redact(without_folders(str(value)) if may_hold_paths else str(value)))
