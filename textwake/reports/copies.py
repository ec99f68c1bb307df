"""Run many queries at once, and compute each view that they read only once.

The rows of a view are copied to a table of the same name, in a database in memory that comes first
on the search path. So queries, macros and the views built on that view read the copy, unchanged.
"""

import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import Any

from duckdb import DuckDBPyConnection

from textwake import database, resources, sql
from textwake.options import MachineOptions
from textwake.reports.tasks import Tasks

# These have texts, or many rows for each document, and are quick to read in place.
NOT_COPIED = {
    "documents", "records", "citations", "citations_by_year", "document_references", "cited_works",
    "step_document_labels", "lineage", "early_terms", "stored_all_neighbors",
    "stored_all_embeddings", "step_term_weights",
}  # fmt: skip
# A name is a view's, unless a parenthesis makes it a macro's.
NAME = re.compile(r"\bwake\.(\w+)(\(?)")
# Planning a query takes one core. More queries at once than this would mostly add memory.
MOST_CONNECTIONS = 4
# With more documents than this, one query keeps the cores busy, and memory is what runs short.
MANY_DOCUMENTS = 250_000
# The copies take about this much.
BYTES_PER_DOCUMENT = 700

Description = Sequence[tuple[Any, ...]]


class Copies:
    """Any thread may call it. Inside the user's transaction it makes no copies, since a second
    connection would not see their changes, and theirs can write to only one database."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self._con = con
        self._is_closed = False
        self._code = {definition.name: definition.code for definition in sql.definitions()}
        self._scratch = ""
        self._views: dict[str, str] = {}
        self._idle: SimpleQueue[DuckDBPyConnection] = SimpleQueue()
        self._cursors: list[DuckDBPyConnection] = []
        with ExitStack() as stack:
            if not database.in_transaction(con):
                self._attach_scratch(stack)
            for connection in self._cursors or [con]:
                self._idle.put(connection)
            self.tasks = stack.enter_context(Tasks())
            self._to_close = stack.pop_all()

    def run(self, query: str) -> tuple[Description, list[tuple[Any, ...]]]:
        # A view that cannot be copied is read in place, and fails there if the query does need it.
        wait([self._copy(view) for view in self._views_in(query)])
        with self._connection() as con:
            # `sql` would bind the query twice, and binding is much of the work.
            con.execute(query)
            return con.description, con.fetchall()

    def connection_to(self, views: Iterable[str]) -> DuckDBPyConnection:
        """A connection on which these views are copies, for a caller that runs nothing else."""
        wait([self._copy(view) for view in views if view in self._views])
        return self._cursors[0] if self._cursors else self._con

    def stored(self, query: str, is_users: bool = False) -> str:
        """A query for the same rows, from a table. The user's own runs on their connection."""
        if not self._scratch:
            return query

        def store() -> str:
            table = f"{self._scratch}.main.rows_{uuid.uuid4().hex}"
            run = self._con.execute if is_users else self.run
            run(f"create table {table} as {query}")
            return f"from {table}"

        return store() if is_users else self.tasks.once(query, store).result()

    def close(self) -> None:
        self._is_closed = True
        for cursor in self._cursors:
            cursor.interrupt()
        self._to_close.close()

    def _attach_scratch(self, stack: ExitStack) -> None:
        con, catalog = self._con, database.holder(self._con)
        views = con.execute(
            "select view_name, sql from duckdb_views() where database_name = ? and schema_name = ?",
            [catalog, "wake"],
        ).fetchall()
        self._views = {
            name: text.partition(" AS ")[2] for name, text in views if name not in NOT_COPIED
        }
        at_once = _share_machine(con, stack)
        self._scratch = f"textwake_{uuid.uuid4().hex}"
        con.execute(f"attach ':memory:' as {self._scratch} (read_write)")
        stack.callback(con.execute, f"detach {self._scratch}")
        con.execute(f"create schema {self._scratch}.wake")
        home = sql.identifier(catalog)
        path = f"{self._scratch}.wake,{home}.wake,{home}.main"
        self._cursors = [stack.enter_context(con.cursor()) for _ in range(at_once)]
        for cursor in self._cursors:
            cursor.execute(f"set search_path = {sql.literal(path)}")

    def _views_in(self, query: str) -> set[str]:
        """The views to copy that a query reads, itself or through macros."""
        views, macros = set[str](), set[str]()
        unread = [query]
        while unread:
            for name, is_macro in NAME.findall(unread.pop()):
                if not is_macro and name in self._views:
                    views.add(name)
                elif is_macro and name in self._code.keys() - macros:
                    macros.add(name)
                    unread.append(self._code[name].partition("create or replace view")[0])
        return views

    def _copy(self, view: str) -> Future[Any]:
        table = f'{self._scratch}."wake".{view}'  # in quotes, or `NAME` would find the view in it
        query = f"create table {table} as {self._views[view]}"
        return self.tasks.once(table, lambda: self.run(query))

    @contextmanager
    def _connection(self) -> Iterator[DuckDBPyConnection]:
        con = self._idle.get()
        try:
            if self._is_closed:
                raise CancelledError
            yield con
        finally:
            self._idle.put(con)


def _share_machine(con: DuckDBPyConnection, stack: ExitStack) -> int:
    """How many queries may run at once. For many documents, memory is capped within `stack`."""
    limits = resources.current()
    if limits.memory:
        return 1
    n_documents = database.scalar(con, "select count(*) from wake.stored_documents")
    if n_documents <= MANY_DOCUMENTS:
        return min(limits.threads, MOST_CONNECTIONS)
    if not database.is_read_only(con):  # a reader may have no folder to spill to
        stack.enter_context(resources.limited(con, MachineOptions()))
        resources.make_room(con, 0, BYTES_PER_DOCUMENT * n_documents)
    return 1
