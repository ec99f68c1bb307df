"""Create a database's schema, and keep it current."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from textwake import database, sql
from textwake.errors import TextwakeError
from textwake.sql.scripts import Scripts

FORMAT_VERSION = 2

# A folder for each format, with the scripts that bring the format before up to it.
MIGRATIONS = Path(__file__).with_name("migrations")


def format_version(con: DuckDBPyConnection) -> int | None:
    """None if textwake has not written to this database. A newer format is refused."""
    if database.scalar(con, "select current_database()") not in database.holders(con):
        return None
    version = int(database.setting(con, "format version") or 0)
    if version > FORMAT_VERSION:
        raise TextwakeError(
            f"This database has format {version}, and this textwake reads up to "
            f"{FORMAT_VERSION}: upgrade textwake."
        )
    return version


def is_prepared(con: DuckDBPyConnection) -> bool:
    is_latest = format_version(con) == FORMAT_VERSION
    return is_latest and database.setting(con, "definitions") == sql.checksum()


@contextmanager
def writing(con: DuckDBPyConnection) -> Iterator[None]:
    """A transaction that first creates or migrates the schema, so a failure undoes that too."""
    if database.is_read_only(con):
        raise TextwakeError("This connection is read-only: connect without read_only to write.")
    with database.transaction(con):
        if not is_prepared(con):
            _install(con)
        sql.identify(con)
        yield


def prepare(con: DuckDBPyConnection) -> None:
    """Create or migrate the schema and bring its views up to date."""
    if not is_prepared(con):
        with writing(con):
            pass


def _install(con: DuckDBPyConnection) -> None:
    version = format_version(con)
    if version is None:
        _refuse_foreign_schema(con)
    sql.create_tables(con)
    for newer in range((version or FORMAT_VERSION) + 1, FORMAT_VERSION + 1):
        migration = Scripts(MIGRATIONS / str(newer))
        for name in migration.names():
            migration.execute(con, name)
    sql.install(con)
    if version is not None and version < FORMAT_VERSION:
        from textwake.migrations import derive  # it imports the loader, which is slow

        derive.run(con)
    database.store_setting(con, "format version", FORMAT_VERSION)
    database.store_setting(con, "definitions", sql.checksum())


def _refuse_foreign_schema(con: DuckDBPyConnection) -> None:
    taken = database.scalar(
        con,
        """select min(table_name) from information_schema.tables
           where table_catalog = current_database() and lower(table_schema) = 'wake'""",
    )
    if taken:
        raise TextwakeError(
            f"This database already has a schema wake, with your {taken} in it: rename that schema."
        )
