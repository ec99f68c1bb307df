"""Files, archives and folders, whose files may be collections or single documents."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePosixPath

from textwake import messages
from textwake.loader.containers import excel
from textwake.loader.containers.file import ZIP_MAGIC, File, plain_errors
from textwake.loader.containers.table import NotACollection
from textwake.loader.fields import dates
from textwake.loader.options import LoadOptions
from textwake.loader.readers import formats, mail, notes
from textwake.loader.readers.draft import Draft
from textwake.loader.record import Source

_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog")


class Gathering:
    """Reads files that came together. Those that are one document each make one source."""

    def __init__(self, options: LoadOptions, is_citations: bool) -> None:
        self.options = options
        self.is_citations = is_citations
        self.singles: list[tuple[File, NotACollection | None]] = []  # and why it is no table
        self.has_collections = False

    def read(self, file: File, was_named: bool) -> Iterator[Source]:
        try:
            with plain_errors(file.name):
                yield from self._read(file, was_named)
        except NotACollection as refusal:
            if was_named:
                raise
            messages.say(f"Passed over: {refusal}")

    def _read(self, file: File, was_named: bool) -> Iterator[Source]:
        while file.magic.startswith(b"\x1f\x8b"):
            file = file.gunzipped()
        if file.magic.startswith(ZIP_MAGIC):
            with file.open() as stream, zipfile.ZipFile(stream) as archive:
                if not excel.is_workbook(archive):
                    yield from self._archive(file, archive)
                    return
                excel.check_size(file, archive)
        if mail.is_message(file.magic) and not self.is_citations:
            self.singles.append((file, None))
            return
        may_be_note = file.suffix in notes.SUFFIXES and not self.is_citations
        if may_be_note and file.encoding and notes.is_surely_one(file):
            self.singles.append((file, None))
            return
        try:
            sources = formats.from_file(file, self.options, self.is_citations)
        except NotACollection as refusal:
            if not (may_be_note and file.encoding):
                raise
            self.singles.append((file, refusal))
            return
        self.has_collections |= any(source.kind == "records" for source in sources)
        yield from sources

    def _archive(self, file: File, archive: zipfile.ZipFile) -> Iterator[Source]:
        if "[Content_Types].xml" in archive.namelist():
            raise NotACollection(f"{file.name} is an Office document; save it as plain text.")
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise NotACollection(f"{file.name} needs a password; unpack it first.")
        yield from folder(
            file.members(archive), file.key, file.name, self.options, self.is_citations
        )

    def _drafts(self, types: dict[str, str], files: list[File]) -> Iterator[Draft]:
        for file in files:
            with plain_errors(file.name):
                if mail.is_message(file.magic):
                    types |= mail.EXTRA_TYPES
                    yield mail.message(file.read(), file.name)
                else:
                    record, others = notes.draft(file, _path(file))
                    types |= dict.fromkeys(others, "VARCHAR")
                    yield record

    def _is_dated(self, file: File) -> bool:
        return bool(dates.year_of(next(self._drafts({}, [file])).date))

    def documents(self, key: str, name: str, were_named: bool) -> Iterator[Source]:
        """Notes beside exports, or with no dates among them, are not documents."""
        files = [file for file, _ in self.singles]
        if not were_named:
            files = [
                f
                for f in files
                if not PurePosixPath(f.name.lower()).name.startswith(_ABOUT_THE_FOLDER)
            ]
        is_aside = self.has_collections and not were_named and len(files) < 10
        if is_aside or not any(map(self._is_dated, files)):
            files = []
        taken = {file.key for file in files}
        for file, refusal in self.singles:
            if file.key not in taken:
                self._refuse(file, refusal, were_named)
        if files:
            types: dict[str, str] = {}
            drafts = self._drafts(types, files)
            source = formats.from_drafts(
                drafts, key, name, "text files", self.options, is_table=True
            )
            source.is_plain, source.extra_types = True, types
            yield source

    def _refuse(self, file: File, refusal: NotACollection | None, was_named: bool) -> None:
        if not was_named:
            messages.say(
                f"Passed over: {file.name} is neither a collection nor one of many dated texts."
            )
        elif refusal and all(re.search("[,;\t|]", line) for line in file.head.split("\n")[:2]):
            raise refusal
        else:
            raise NotACollection(
                f"{file.name} is in no format that textwake reads; "
                "if it is one document, put its date in its name."
            )

    def named_documents(self) -> Iterator[Source]:
        """Known by their names together, so that naming others later does not replace them."""
        if self.singles:
            keys = sorted(file.key for file, _ in self.singles)
            first = self.singles[0][0]
            digest = hashlib.sha256("\n".join(keys).encode()).hexdigest()[:16]
            key = first.key if len(keys) == 1 else f"files:{digest}"
            name = first.name if len(keys) == 1 else f"{first.name} and {len(keys) - 1} more"
            yield from self.documents(key, name, were_named=True)


def _path(file: File) -> str:
    """A file named by itself gets the id that it would have if its folder had been named."""
    return file.name if "/" in file.name else "/".join(file.key.replace("\\", "/").split("/")[-2:])


def folder(
    files: Iterable[File], key: str, name: str, options: LoadOptions, is_citations: bool
) -> Iterator[Source]:
    gathering = Gathering(options, is_citations)
    found = (source for file in files for source in gathering.read(file, was_named=False))
    is_empty = True
    for source in chain(found, gathering.documents(key, name, were_named=False)):
        is_empty = False
        yield source
    if is_empty:
        raise NotACollection(f"{name} holds no collection; check that it is the right one.")
