"""The stored definitions: one file per table, view or macro, in a folder per area.

A file opens with a comment that says what one row is, then `column: meaning` lines. A column
that it leaves out takes its meaning from `columns.toml`. Both are stored with `comment on`.
"""

import hashlib
import re
import tomllib
import uuid
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

from textwake.sql.scripts import Scripts

FOLDER = Path(__file__).parent
CREATE = re.compile(r"^create (?:or replace )?(table|view|macro) (?:if not exists )?wake\.", re.M)
TABLE_MACRO = re.compile(r"\)\s+as table$", re.M)
COLLECTION_ID = "'$collection'"


@dataclass(frozen=True)
class Definition:
    name: str
    area: str
    text: str

    @cached_property
    def code(self) -> str:
        return re.sub(r"^\s*--.*", "", self.text, flags=re.M)

    @property
    def kinds(self) -> list[str]:
        return CREATE.findall(self.text)

    @property
    def uses(self) -> set[str]:
        return set(re.findall(r"\bwake\.(\w+)", self.code)) - {self.name}

    def comments(self) -> tuple[str, dict[str, str]]:
        """What the relation is, and what its columns mean."""
        header = re.split(r"^(?!--)", self.text, maxsplit=1, flags=re.M)[0]
        parts = re.split(r"^ (\w+): ", re.sub(r"^--", "", header, flags=re.M), flags=re.M)
        about, *columns = (" ".join(part.split()) for part in parts)
        return about, dict(zip(columns[::2], columns[1::2], strict=True))


@cache
def definitions() -> tuple[Definition, ...]:
    """Every definition, each after those that it uses."""
    areas = [Scripts(folder) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]
    found = {
        name: Definition(name, area.folder.name, area.text(name))
        for area in areas
        for name in area.names()
    }
    uses = {name: sorted(definition.uses & found.keys()) for name, definition in found.items()}
    return tuple(found[name] for name in TopologicalSorter(uses).static_order())


@cache
def shared_columns() -> dict[str, str]:
    return tomllib.loads((FOLDER / "columns.toml").read_text(encoding="utf-8"))


@cache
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


def create_tables(con: DuckDBPyConnection) -> None:
    """Create the schema, and the tables that are missing."""
    con.execute("create schema if not exists wake")
    con.execute("\n".join(d.text for d in definitions() if "table" in d.kinds))


def install(con: DuckDBPyConnection) -> None:
    """Replace the views and macros, and comment on all."""
    con.execute("\n".join(d.text for d in definitions() if "table" not in d.kinds))
    comment(con, *definitions())


def identify(con: DuckDBPyConnection) -> None:
    """Write a new id into the macros that have a place for it, as `require_collection` explains."""
    macros = [
        definition.text.partition("create or replace view")[0] + _comment_on("macro", definition)
        for definition in definitions()
        if COLLECTION_ID in definition.text
    ]
    con.execute(";".join(macros).replace(COLLECTION_ID, literal(uuid.uuid4().hex)))


def comment(con: DuckDBPyConnection, *wanted: Definition) -> None:
    """Store what these relations and their columns mean. Replacing a view erases that."""
    columns = dict(
        con.execute(
            """select table_name, list(column_name) from duckdb_columns()
               where database_name = current_database() and schema_name = 'wake' group by all"""
        ).fetchall()
    )
    con.execute(";".join(s for d in wanted for s in _comments(d, columns.get(d.name, []))))


def _comments(definition: Definition, columns: list[str]) -> list[str]:
    _, own = definition.comments()
    meanings = shared_columns() | own
    name = f"wake.{definition.name}"
    return [_comment_on(kind, definition) for kind in definition.kinds] + [
        f"comment on column {name}.{identifier(column)} is {literal(meanings[column])}"
        for column in columns
        if column in meanings
    ]


def _comment_on(kind: str, definition: Definition) -> str:
    if kind == "macro" and TABLE_MACRO.search(definition.code):
        kind = "macro table"
    about, _ = definition.comments()
    return f"comment on {kind} wake.{definition.name} is {literal(about)}"
