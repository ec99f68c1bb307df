"""The stored definitions: one file per table, view or macro, in a folder per area.

A file opens with a comment that says what one row is, then `column: meaning` lines. A column
that it leaves out takes its meaning from `columns.toml`. Both are stored with `comment on`.
"""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

FOLDER = Path(__file__).parent
GUARD = re.compile(r"wake\.require_\w+\([^)]*\)")
CREATE = re.compile(r"^create (?:or replace )?(table|view|macro) (?:if not exists )?wake\.", re.M)


@dataclass(frozen=True)
class Definition:
    name: str
    area: str
    text: str

    @property
    def code(self) -> str:
        return re.sub(r"^\s*--.*", "", self.text, flags=re.M)

    @property
    def kinds(self) -> list[str]:
        return CREATE.findall(self.text)

    def comments(self) -> tuple[str, dict[str, str]]:
        """What the relation is, and what its columns mean."""
        header = re.split(r"^(?!--)", self.text, maxsplit=1, flags=re.M)[0]
        parts = re.split(r"^ (\w+): ", re.sub(r"^--", "", header, flags=re.M), flags=re.M)
        about, *columns = (" ".join(part.split()) for part in parts)
        return about, dict(zip(columns[::2], columns[1::2], strict=True))


@cache
def definitions() -> tuple[Definition, ...]:
    """Every definition, each after those that it uses."""
    found = {
        path.stem: Definition(path.stem, path.parent.name, path.read_text(encoding="utf-8"))
        for path in sorted(FOLDER.glob("*/*.sql"))
    }
    uses = {
        name: sorted(set(re.findall(r"\bwake\.(\w+)", definition.code)) & found.keys() - {name})
        for name, definition in found.items()
    }
    return tuple(found[name] for name in TopologicalSorter(uses).static_order())


@cache
def shared_columns() -> dict[str, str]:
    return tomllib.loads((FOLDER / "columns.toml").read_text(encoding="utf-8"))


def checksum() -> str:
    """Changes whenever a database's views need installing again."""
    return hashlib.sha256(repr((definitions(), shared_columns())).encode()).hexdigest()


def tables(area: str) -> list[str]:
    return [d.name for d in definitions() if d.area == area and "table" in d.kinds]


def literal(text: str) -> str:
    """A string constant, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def install(con: DuckDBPyConnection) -> None:
    """Create the tables that are missing, replace the views and macros, and comment on all."""
    con.execute("create schema if not exists wake")
    for definition in definitions():
        con.execute(definition.text)
        _secure_guard(con, definition)
    comment(con, *definitions())


def comment(con: DuckDBPyConnection, *wanted: Definition) -> None:
    """Store what these relations and their columns mean. Replacing a view erases that."""
    columns = dict(
        con.execute(
            """select table_name, list(column_name) from duckdb_columns()
               where database_name = current_database() and schema_name = 'wake' group by all"""
        ).fetchall()
    )
    con.execute(";".join(s for d in wanted for s in _comments(d, columns.get(d.name, []))))


def _secure_guard(con: DuckDBPyConnection, definition: Definition) -> None:
    """Make a view of a stage's results fail under any filter while that stage is not current.

    The optimizer drops a branch that it can prove empty, and the branch's `require_stage` with it.
    Asking for a document loaded since the stage ran would then give no rows instead of an error.
    So the view gets a second branch, which never has rows, but of which nothing can be proved.
    """
    head = f"create or replace view wake.{definition.name} as"
    query = definition.code.partition(head)[2].rstrip().removesuffix(";")
    if query and (guard := GUARD.search(definition.code)):
        types = con.table(f"wake.{definition.name}").types
        values = ", ".join(f"try_cast(guard.answer as {kind})" for kind in types)
        con.execute(
            f"""{head} ({query}) union all select {values}
                from (select {guard[0]}::varchar as answer) as guard
                where length(guard.answer) > length('true')"""
        )


def _comments(definition: Definition, columns: list[str]) -> list[str]:
    about, own = definition.comments()
    meanings = shared_columns() | own
    name = f"wake.{definition.name}"
    macro = "macro table" if re.search(r"\)\s+as table\b", definition.code) else "macro"
    return [
        f"comment on {macro if kind == 'macro' else kind} {name} is {literal(about)}"
        for kind in definition.kinds
    ] + [
        f"comment on column {name}.{identifier(column)} is {literal(meanings[column])}"
        for column in columns
        if column in meanings
    ]
