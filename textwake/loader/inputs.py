"""What the steps of a load hand on, until there are records."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from textwake import messages
from textwake.errors import TextwakeError
from textwake.loader import limits
from textwake.loader.containers.file import File
from textwake.loader.containers.table import Table
from textwake.loader.options import LoadOptions
from textwake.loader.readers.draft import Columns
from textwake.loader.record import Kind


@dataclass(frozen=True)
class Folder:
    """A folder or an archive."""

    key: str
    name: str
    named_as: str  # the folder or archive that the user named: this one, or one that holds it


@dataclass
class Files:
    """Files that came together: those of one folder, or those that were named one by one."""

    files: list[File]
    folder: Folder | None
    is_citations: bool

    def refuse(self, error: TextwakeError) -> None:
        """A file that was named must be readable, but one odd file does not stop a folder."""
        if self.folder is None or isinstance(error, limits.StopsTheLoad):
            raise error
        messages.say(f"Passed over: {error}")


@dataclass
class GivenTable:
    """A table that is no file: a DataFrame, a relation or the result of a query."""

    key: str
    name: str
    table: Table
    is_citations: bool


Input = Files | GivenTable


@dataclass
class Reading:
    """A source whose format is known. Its reader runs as `drafts` is iterated."""

    key: str
    name: str
    format: str
    drafts: Iterator[Columns]
    options: LoadOptions
    kind: Kind = "records"
    is_plain: bool = False
    has_one_date_style: bool = False  # true of a table, but an export has dates from many hands
    extra_types: dict[str, str] = field(default_factory=dict)
    file_digest: str | None = None
    folder: Folder | None = None
    notes: list[str] = field(default_factory=list)
    input_digest: str | None = None
    portable: File | None = None
