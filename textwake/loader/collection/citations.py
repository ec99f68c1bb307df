"""Resolve references to documents, group them into cited works, and count citations by year."""

from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection import scratch
from textwake.loader.collection.scratch import SCRIPTS

HAS_PRINTED = "select exists (from textwake_printed)"


def store_citations(con: DuckDBPyConnection) -> None:
    SCRIPTS.run(con, "given_ids")
    [(has_references,)] = SCRIPTS.run(con, "count_references")
    if has_references:
        _resolve_references(con)
        SCRIPTS.run(con, "store_citations")
        _store_cited_works(con)
    _store_yearly_citations(con)


def count_by_year(con: DuckDBPyConnection) -> None:
    """Which documents have a usable date depends on which are left out."""
    SCRIPTS.run(con, "given_ids")
    _store_yearly_citations(con)


def add_cited_works(con: DuckDBPyConnection) -> None:
    """Fill the cited works of a collection that was stored without them. Nothing else changes."""
    with scratch.workspace(con):
        SCRIPTS.run(con, "given_ids")
        _resolve_references(con)
        _store_cited_works(con)
        con.execute("drop table textwake_given_ids")


def _store_yearly_citations(con: DuckDBPyConnection) -> None:
    [(digest,)] = SCRIPTS.run(con, "store_yearly_citations")
    database.store_fingerprint(con, "citations", digest)


def _resolve_references(con: DuckDBPyConnection) -> None:
    SCRIPTS.run(con, "reference_macros")
    SCRIPTS.run(con, "parse_references")
    SCRIPTS.run(con, "references_by_id")
    if database.scalar(con, HAS_PRINTED):
        SCRIPTS.run(con, "reference_candidates")
        SCRIPTS.run(con, "references_by_print")
    con.execute("drop table textwake_shared_dois")


def _store_cited_works(con: DuckDBPyConnection) -> None:
    SCRIPTS.run(con, "group_references")
    if database.scalar(con, HAS_PRINTED):
        SCRIPTS.run(con, "join_variants")
        SCRIPTS.run(con, "join_anonymous")
    SCRIPTS.run(con, "store_references")
    scratch.drop_macros(con, "reference_macros")
