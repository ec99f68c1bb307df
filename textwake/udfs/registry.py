"""Register the functions on a connection."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, func

from textwake import database
from textwake.sql.scripts import Scripts
from textwake.udfs import embedding, names, statistics

MACROS = Scripts.beside(__file__)

FUNCTIONS: list[tuple[Callable[..., Any], list[Any], Any]] = [
    (embedding.textwake_embed, ["varchar", "varchar"], "float[]"),
    (embedding.textwake_weigh, ["varchar", "varchar"], "struct(term_no integer, weight float)[]"),
    (names.name_key, ["varchar"], "varchar"),
    (statistics.t_quantile, ["double", "double"], "double"),
]


def install(con: DuckDBPyConnection) -> None:
    embedding.connections.add(con)
    for function, parameters, result in FUNCTIONS:
        # Connections to one file share their functions, and these errors mean "already there".
        with suppress(duckdb.CatalogException, duckdb.NotImplementedException):
            con.create_function(
                function.__name__,
                function,
                parameters,
                result,
                type=func.ARROW,
                null_handling=func.SPECIAL,
            )
    has_run = database.scalar(con, "select is_current from wake.stages where stage = 'influence'")
    con.execute(f"create or replace temporary macro textwake_has_influence() as {bool(has_run)}")
    for name in MACROS.names():
        MACROS.execute(con, name)
