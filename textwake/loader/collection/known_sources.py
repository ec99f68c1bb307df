"""The sources that a database holds, known by where they lie and by their contents."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.options import LoadOptions
from textwake.messages import say
from textwake.options import flag

# These say what to load, not how to read it.
_NOT_KEPT = ("citations", "query", "name")


@dataclass(eq=False)
class Known:
    source_no: int
    keys: list[str]  # its own, then those of its copies
    name: str
    format: str
    kind: str
    is_plain: bool
    digest: str
    n_records: int
    parameters: dict[str, Any]
    file_digest: str | None
    input_digest: str | None
    is_altered: bool = field(default=False, repr=False)  # since its row was stored

    @property
    def key(self) -> str:
        return self.keys[0]


class KnownSources:
    def __init__(self, con: DuckDBPyConnection) -> None:
        self.by_key: dict[str, Known] = {}
        self.by_digest: dict[str, Known] = {}
        self.by_file_digest: dict[str | None, Known] = {}
        self.by_file_name: dict[str, list[Known]] = defaultdict(list)
        self.by_number: dict[int, Known] = {}
        self._announced: set[str] = set()
        for *columns, parameters, file_digest, input_digest in con.execute(
            """select source_no, [key] || coalesce(copies, []), name, format, kind, is_plain,
                   digest, n_records, parameters, file_digest, input_digest
               from wake.stored_sources order by source_no"""
        ).fetchall():
            self.add(Known(*[*columns, json.loads(parameters), file_digest, input_digest]))

    def add(self, known: Known) -> None:
        self.by_number[known.source_no] = known
        self.by_key |= dict.fromkeys(known.keys, known)
        if is_file(known.key):
            self.by_digest[known.digest] = known
            self.by_file_digest[known.file_digest] = known
            self.by_file_name[PurePath(known.key).name].append(known)

    def drop(self, known: Known) -> None:
        self.set_keys(known, [])
        del self.by_number[known.source_no]
        if self.by_digest.get(known.digest) is known:
            del self.by_digest[known.digest]

    def set_keys(self, known: Known, keys: list[str]) -> None:
        for key in known.keys:
            if self.by_key.get(key) is known:
                del self.by_key[key]
        known.keys = list(dict.fromkeys(keys))
        known.is_altered = True
        self.by_key |= dict.fromkeys(keys, known)

    def options_of(self, given: LoadOptions, key: str, file_digest: str | None) -> LoadOptions:
        """A source keeps each option that it was loaded with, until another value is given."""
        known = self.by_key.get(key) or (file_digest and self.by_file_digest.get(file_digest))
        if not known:
            return given
        kept = {
            name: value
            for name, value in known.parameters.items()
            if name not in _NOT_KEPT and getattr(given, name, "unknown") is None
        }
        flags = " ".join(f"{flag(name)} {value}" for name, value in kept.items())
        if flags and flags not in self._announced:
            self._announced.add(flags)
            say(f"{known.name}: keeping {flags} from its last load.")
        return replace(given, **kept)

    def follow_database(self, con: DuckDBPyConnection) -> "Move | None":
        """If the database was moved or copied, find the files that went with it."""
        file = database.file_of(con)
        if file is None:
            return None
        before, now = database.setting(con, "folder"), str(file.resolve().parent)
        if before == now:
            return None
        database.store_setting(con, "folder", now)
        if before is None:
            return None
        move = Move(before, now)
        for known in self.by_number.values():
            beside = [move.of(key) for key in known.keys]
            if beside := [key for key in beside if key not in self.by_key]:
                self.set_keys(known, beside + [key for key in known.keys if not is_gone(key)])
        return move


@dataclass(frozen=True)
class Move:
    """The folders in which the database lay at its last load, and lies now."""

    before: str
    now: str

    def of(self, key: str) -> str:
        """The file that lies to the database as this one did, if there is one."""
        if not PurePath(key).is_absolute():
            return key
        try:
            moved = os.path.normpath(Path(self.now, os.path.relpath(key, self.before)))
        except ValueError:  # on another drive
            return key
        return key if is_gone(moved) else moved


def is_file(key: str) -> bool:
    return not key.startswith(("table:", "query:"))


def is_gone(key: str) -> bool:
    """A sheet, or a member of an archive, is taken to be there while its file is."""
    # Unlike pathlib's, these are false for a name that is too long.
    return not (os.path.exists(key) or any(map(os.path.isfile, Path(key).parents)))  # noqa: PTH110
