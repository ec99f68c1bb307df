"""PDFs, Word files and web pages: which files they are, and the draft that each gives."""

import re

from textwake.errors import TextwakeError
from textwake.loader import limits
from textwake.loader.containers.file import File, plain_errors
from textwake.loader.extraction import Unreadable, processes
from textwake.loader.fields import bylines, dates
from textwake.loader.fields.file_names import Name
from textwake.loader.readers.draft import Draft
from textwake.loader.workers import Workers

# The module of `extraction` that reads each.
KINDS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".docm": "word",
    ".doc": "word",
    ".html": "web",
    ".htm": "web",
    ".xhtml": "web",
    ".shtml": "web",
}
_REPORT_SIGN = re.compile(rb'Written by textwake \d|<meta name="generator" content="textwake')


def kind_of(file: File) -> str | None:
    return "pdf" if file.magic.startswith(b"%PDF-") else KINDS.get(file.suffix)


def is_report(file: File) -> bool:
    """textwake's own reports may well lie in the folder that it reads."""
    if KINDS.get(file.suffix) != "web":
        return False
    try:
        with plain_errors(file.name), file.open() as stream:
            return bool(_REPORT_SIGN.search(stream.read(limits.MARKUP_BYTES)))
    except TextwakeError:
        return False  # reading it as a page will say what is wrong


def draft(file: File, name: Name, workers: Workers) -> Draft:
    kind = str(kind_of(file))
    try:
        content = processes.extract(workers, kind, _contents(file, kind))
        if not content.text.strip():
            raise Unreadable("has no text; check it")
    except Unreadable as error:
        raise TextwakeError(f"{file.name} {error}.") from None
    return Draft(
        id=name.path,
        doi=content.doi,
        title=content.title or name.title,
        text=content.text,
        date=_date(name.date, content.date),
        authors=[person for byline in content.authors or () for person in bylines.people(byline)],
        venue=content.venue,
        problem=content.problem,
    )


def _contents(file: File, kind: str) -> bytes | str:
    most = limits.MARKUP_BYTES if kind == "web" else limits.DOCUMENT_BYTES
    with file.open() as stream:
        if stream.seek(0, 2) > most:
            raise Unreadable(f"is larger than {most // 10**6} MB; split it")
    if kind != "web":
        return file.read()
    # Saved pages often declare an encoding other than their own.
    return file.read().decode(file.encoding or "utf-8", errors="replace")


def _date(in_name: str | None, stated: str | None) -> str | None:
    """A whole date in the name wins, since users can change a name more easily than a page."""
    if not dates.year_of(stated):
        return in_name
    named = dates.parse(in_name) if in_name else None
    return in_name if named and named.day else stated
