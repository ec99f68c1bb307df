"""RIS, from Scopus, Web of Science, Zotero or anywhere else."""

import re
from collections.abc import Iterator

from textwake.loader.containers import tags
from textwake.loader.containers.file import File
from textwake.loader.fields import identifiers, places
from textwake.loader.fields.cells import count, distinct, in_year, split
from textwake.loader.readers import scopus
from textwake.loader.readers.draft import Draft
from textwake.loader.record import Person

_LINE = re.compile(r" *([A-Z][A-Z0-9])(?:  -|\t-)")
# Only for a file that starts this way: a line of an abstract may begin "US - China".
_SLOPPY_LINE = re.compile(r"[ \t]*([A-Z][A-Z0-9])[ \t]{1,2}-")
_CITED = re.compile(r"(?:Cited By ?:|Times Cited[^:\n]{0,60}:)\s*(\d+)", re.I)


def is_ris(head: str) -> bool:
    return bool(
        re.search(r"^[ \t]*TY[ \t]{1,2}- ?\w.*\n+[ \t]*[A-Z][A-Z0-9][ \t]{1,2}-", head[:5000], re.M)
    )


def read(file: File) -> Iterator[Draft]:
    line = _SLOPPY_LINE if "TY - " in file.head[:5000] else _LINE
    for record in tags.records(file, line, start="TY", end="ER"):
        if len(record.fields) > 1 or not record.has("ER"):
            yield _draft(record)


def _draft(record: tags.Tagged) -> Draft:
    first = record.first
    notes = record.all("N1")
    cited = _CITED.search("\n".join(notes))
    links = record.all("UR") + record.all("L2") + record.all("L3") + record.all("LK")
    # Scopus forgets the line break after the references, so its link ends up inside them.
    listed = next((note for note in notes if note.startswith("References:")), "")
    references, _, link = listed.removeprefix("References:").partition("UR  - ")
    is_scopus = first("DB") == "Scopus" or "scopus.com" in link
    addresses = record.all("AD")
    year = first("PY", "Y1")
    return Draft(
        doi=first("DO", "DI") or identifiers.linked_doi(*links, first("M3"), first("N1")),
        outside_ids=distinct(_ids(record, is_scopus) + identifiers.linked_ids(link, *links)),
        title=first("TI", "T1", "CT", "BT"),
        text=" ".join(record.all("AB", "N2")),
        year=year,
        date=in_year(year, first("DA", "Y1")) or (None if year else first("C6")),
        authors=[Person(name.rstrip(",")) for name in _lines(record, "AU", "A1")],
        venue=first("T2", "JF", "JO", "BT", "JA", "J2", "C3"),
        volume=first("VL"),
        first_page=first("SP"),
        affiliations=places.institutions_of(addresses),
        countries=places.countries_of(addresses),
        keywords=distinct(word for line in _lines(record, "KW") for word in split(line)),
        document_type=(first("M3") if is_scopus else None) or first("TY"),
        citation_count=count(cited[1]) if cited else 0 if is_scopus and notes else None,
        refs=scopus.references(references) or _lines(record, "CR"),
        problem=_damage(record),
    )


def _lines(record: tags.Tagged, *names: str) -> list[str]:
    """EndNote puts each further keyword or author on a line with no tag."""
    return split("\n".join(record.all(*names, joint="\n")), "\n")


def _ids(record: tags.Tagged, is_scopus: bool) -> list[str]:
    number = record.first("AN") or ""
    database = f"{record.first('DB')} {record.first('DP')}".lower()
    is_pubmed = re.search(r"pubmed|medline|\bnlm\b", database)
    return identifiers.outside_ids(
        wos=number if number.startswith(("WOS:", "ISI:")) else None,
        pmid=record.first("C2") if is_scopus else number if is_pubmed else None,
    )


def _damage(record: tags.Tagged) -> str | None:
    missing = next((tag for tag in ("TY", "ER") if not record.has(tag)), None)
    return missing and f"it starts at line {record.line} and has no {missing} line"
