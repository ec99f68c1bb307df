"""Keep the view `document_details` in step with the other columns of the user's tables."""

import json

from duckdb import DuckDBPyConnection

from textwake import database, sql

WHOLE_NUMBERS = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT"}


def define_details(con: DuckDBPyConnection) -> None:
    taken = {name.lower() for name in con.table("wake.documents").columns} - {"extra"}
    columns = {}
    for spellings in _extra_columns(con):
        name = next(iter(spellings))
        while name.lower() in taken:
            name = f"my_{name}"
        taken.add(name.lower())
        columns[name] = _expression(spellings)
    query = ", ".join(
        ["select documents.* exclude (extra)"]
        + [f"{expression} as {sql.identifier(name)}" for name, expression in columns.items()]
    )
    if query == database.setting(con, "document details") or not (
        columns or database.setting(con, "document details")
    ):
        return
    con.execute(f"create or replace view wake.document_details as {query} from wake.documents")
    database.store_setting(con, "document details", query)
    sql.comment(con, *(d for d in sql.definitions() if d.name == "document_details"))
    for name in columns:
        column = f"wake.document_details.{sql.identifier(name)}"
        con.execute(f"comment on column {column} is 'A column of your own table.'")


def _extra_columns(con: DuckDBPyConnection) -> list[dict[str, set[str]]]:
    """For each column, its spellings in the sources, which differ in case, with their types."""
    found: dict[str, dict[str, set[str]]] = {}
    sources = con.execute("select distinct extra_types from wake.stored_sources order by all")
    for (types,) in sources.fetchall():
        for name, kind in json.loads(types).items():
            found.setdefault(name.lower(), {}).setdefault(name, set()).add(kind)
    return list(found.values())


def _expression(spellings: dict[str, set[str]]) -> str:
    kind = _common_type(set().union(*spellings.values()))
    is_nested = kind.endswith("]") or kind.startswith(("STRUCT", "MAP", "JSON"))
    extract = "json_extract" if is_nested else "json_extract_string"
    # A JSON pointer, unlike a path, can name any key.
    pointers = ("/" + name.replace("~", "~0").replace("/", "~1") for name in spellings)
    values = ", ".join(f"{extract}(documents.extra, {sql.literal(p)})" for p in pointers)
    return f"try_cast(coalesce({values}) as {kind})"


def _common_type(kinds: set[str]) -> str:
    if len(kinds) == 1:
        return min(kinds)
    if kinds <= WHOLE_NUMBERS:
        return "BIGINT"
    return "DOUBLE" if kinds <= WHOLE_NUMBERS | {"FLOAT", "DOUBLE"} else "VARCHAR"
