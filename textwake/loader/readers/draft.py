"""What a reader makes of one record, before it is cleaned and its date is read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from textwake.loader.cleaning import without_entities
from textwake.loader.readers.arrays import array, as_text, batched, relist
from textwake.loader.record import RECORD


class Person(NamedTuple):
    name: str
    orcid: str | None = None
    source_id: str | None = None
    is_group: bool = False


@dataclass(slots=True)
class Draft:
    """Fields mean what they do in `RECORD`. Texts, DOIs and dates are as the source wrote them."""

    id: str | None = None
    doi: str | None = None
    outside_ids: list[str] | None = None
    title: str | None = None
    text: str | None = None
    year: str | None = None  # where both are given, `date` counts only if it is in this year
    date: str | None = None
    authors: list[Person] | None = None
    venue: str | None = None
    volume: str | None = None
    first_page: str | None = None  # a range will do
    affiliations: list[str] | None = None
    countries: list[str] | None = None
    keywords: list[str] | None = None
    document_type: str | None = None
    is_preprint: bool | None = None  # if not given, the type, venue and DOI decide
    citation_count: int | None = None
    yearly_citations: list[tuple[int, int]] | None = None
    first_counted_year: int | None = None
    last_counted_year: int | None = None
    refs: list[str] | str | None = None  # or one a line, which is quicker for long lists
    extra: str | None = None
    problem: str | None = None


DRAFT = pa.schema(
    (name, pa.string() if name in ("year", "date") else RECORD.field(name).type)
    for name in (field.name for field in fields(Draft))
)

_FORMATTED = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d+)(?:[.,]00?)?")
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+0?\d")
_HAS_YEAR = re.compile(r"\d{4}|\d[/.-]\d")
_BATCH = 2048

Fields = dict[str, str]  # a record as its format gives it
Columns = dict[str, pa.Array]  # some of DRAFT's columns, for a batch of records


def in_batches(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    return batched(drafts, lambda draft: len(draft.text or ""), _BATCH)


def as_columns(drafts: Iterable[Draft]) -> Iterator[Columns]:
    for batch in in_batches(drafts):
        columns = zip(DRAFT, zip(*map(attrgetter(*DRAFT.names), batch), strict=True), strict=True)
        yield {
            field.name: _references(values) if field.name == "refs" else array(values, field.type)
            for field, values in columns
        }


def _references(lists: tuple[list[str] | str | None, ...]) -> pa.Array:
    joined = [
        "\n".join(ref.replace("\n", " ") for ref in refs) if isinstance(refs, list) else refs
        for refs in lists
    ]
    lines = pc.split_pattern(array(joined, pa.string()), "\n")
    refs = as_text(lines.flatten())
    return relist(lines, refs, refs.is_valid())


def count(written: object) -> int | None:
    """A whole number, also as a spreadsheet may show it: 1,204 or 12.0 or 1.2E+03."""
    digits = str(written).strip()
    if not digits.isdecimal():
        if formatted := _FORMATTED.fullmatch(digits):
            digits = re.sub(r"\D", "", formatted[1])
        elif _EXPONENT.fullmatch(digits) and float(digits).is_integer():
            digits = str(int(float(digits)))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def unformatted(written: str) -> str:
    """A volume, page or id without what a spreadsheet added to it, if it is a number."""
    number = count(written)
    return written if number is None else str(number)


def split(written: str | None, separator: str = ";") -> list[str]:
    if not written:
        return []
    if "&" in written:
        written = without_entities(written)  # their semicolons separate nothing
    return [item for part in written.split(separator) if (item := part.strip())]


def unwrapped(written: str | None) -> str | None:
    """Text whose line breaks are the exporter's, not the author's."""
    return written and " ".join(written.split())


def in_year(year: str | None, date: str | None) -> str | None:
    """A date such as 'MAR 16' or '3' leaves its year to another field."""
    return f"{unformatted(year)} {date}" if year and date and not _HAS_YEAR.search(date) else date


def unpadded(date: str | None) -> str | None:
    """For sources that write the first of January where they know only the year."""
    return date and re.sub(r"-01-01$|^0?1[/.]0?1[/.](?=\d{4}$)", "", date)
