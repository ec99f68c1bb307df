"""Web of Science. Its tagged text, tables and BibTeX all come down to the same two-letter tags."""

import re
from collections.abc import Iterator

from textwake.loader import limits
from textwake.loader.containers.file import File
from textwake.loader.fields import identifiers, places
from textwake.loader.fields.cells import count, distinct, in_year, plainly, split
from textwake.loader.readers.draft import Draft, Fields
from textwake.loader.record import Person

# Each tag's other names: in Excel, then in BibTeX.
COLUMNS = {
    "AU": "au authors author",
    "AF": "af authorfullnames",
    "CA": "ca groupauthors corporateauthors",
    "TI": "ti articletitle title",
    "SO": "so sourcetitle journal booktitle",
    "DT": "dt documenttype type",
    "DE": "de authorkeywords keywords",
    "ID": "id keywordsplus",
    "AB": "ab abstract",
    "C1": "c1 addresses affiliation",
    "C3": "c3 affiliations",
    "RP": "rp reprintaddresses",
    "OI": "oi orcids orcidnumbers",
    "CR": "cr citedreferences",
    "TC": "tc timescitedwoscore timescited totalcitations",
    "PD": "pd publicationdate month",
    "PY": "py publicationyear year",
    "EA": "ea earlyaccessdate",
    "VL": "vl volume",
    "BP": "bp startpage beginningpage pages",
    "DI": "di doi",
    "PM": "pm pubmedid",
    "UT": "ut utuniquewosid utuniqueid uniqueid",
}
_WRAPPED = ("TI", "SO", "DE", "ID", "AB", "C3", "OI", "RP")
_START = re.compile(r"\nPT ")  # quicker than str.split at passing over long lines
_END = re.compile(r"\nER[ \t]*(?=\n)")
_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?:[ \xa0\t]|$)", re.M)
_AUTHORS_OF_ADDRESS = re.compile(r"\[[^\][]*\]")
_NAME_AND_ORCID = re.compile(r"([^/;]{1,200}+)/([\dX-]{19})")
_BLOCK = 1 << 22


def is_tagged(head: str) -> bool:
    return bool(re.search(r"^PT [A-Z]\b.*\n+(?:[A-Z][A-Z0-9] |ER)", head[:5000], re.M))


def tagged(file: File) -> Iterator[Draft]:
    for text, has_end in _pieces(file):
        preamble, *records = _START.split(text)
        if preamble.strip() and any(f"\n{tag} " in preamble for tag in ("TI", "AU", "UT")):
            yield _tagged_record(preamble, "it has no PT line to start it")
        for number, record in enumerate(records, 1):
            is_whole = has_end and number == len(records)
            yield _tagged_record(record, None if is_whole else "it is cut short: it has no ER line")


def _pieces(file: File) -> Iterator[tuple[str, bool]]:
    """The text before each ER line. Splitting whole blocks is much faster than reading lines."""
    rest = "\n"
    with file.open_text() as text:
        while block := text.read(_BLOCK):
            *whole, rest = _END.split(rest + block.replace("\ufeff", ""))
            yield from ((piece, True) for piece in whole)
            if len(rest) > limits.RECORD_CHARACTERS:
                raise limits.record_too_large(file.name)
    yield rest, rest.rstrip().endswith("\nER")


def _tagged_record(text: str, problem: str | None) -> Draft:
    parts = _TAG.split(text)
    tags = dict(zip(parts[1::2], parts[2::2], strict=True))
    if len(tags) < len(parts) // 2:  # other programs repeat a tag for each of its values
        repeated: dict[str, list[str]] = {}
        for tag, value in zip(parts[1::2], parts[2::2], strict=True):
            repeated.setdefault(tag, []).append(value)
        tags = {tag: "\n".join(values) for tag, values in repeated.items()}
    for tag in _WRAPPED:
        if "\n" in tags.get(tag, ""):
            tags[tag] = " ".join(tags[tag].split())
    record = draft(tags, separator="\n")
    record.problem = problem
    return record


def draft(tags: Fields, separator: str = "; ") -> Draft:
    get = tags.get
    year = get("PY")
    addresses = _addresses(tags, separator)
    return Draft(
        doi=get("DI"),
        outside_ids=identifiers.outside_ids(wos=get("UT"), pmid=get("PM")),
        title=get("TI"),
        text=get("AB"),
        year=year,
        date=in_year(year, get("PD")) if year else get("EA") or get("PD"),
        authors=_authors(tags, separator),
        venue=get("SO"),
        volume=get("VL"),
        first_page=get("BP"),
        affiliations=distinct(split(get("C3")))
        or distinct(address.partition(",")[0] for address in addresses),
        countries=places.countries_of(addresses),
        keywords=split(get("DE") or get("ID")),
        document_type=get("DT"),
        citation_count=count(get("TC")),
        refs=get("CR", "").replace(separator, "\n"),
    )


def _addresses(tags: Fields, separator: str) -> list[str]:
    if listed := tags.get("C1"):
        return split(_AUTHORS_OF_ADDRESS.sub("", listed), separator)
    return re.findall(r"author\), ([^;]+)", tags.get("RP", ""), re.I)


def _authors(tags: Fields, separator: str) -> list[Person]:
    names = split(tags.get("AF") or tags.get("AU"), separator.strip(" "))
    if not names:
        return [Person(name, is_group=True) for name in split(tags.get("CA"), separator)]
    if not tags.get("OI"):
        return [Person(name) for name in names]
    # ORCIDs are listed under the names of their owners' profiles, in no order.
    orcids: dict[tuple[str, str], set[str]] = {}
    for name, orcid in _NAME_AND_ORCID.findall(tags["OI"]):
        orcids.setdefault(_family_and_initial(name), set()).add(orcid)
    keys = [_family_and_initial(name) for name in names]
    sure = {key: min(found) for key, found in orcids.items() if len(found) == 1 == keys.count(key)}
    return [Person(name, sure.get(key)) for name, key in zip(names, keys, strict=True)]


def _family_and_initial(name: str) -> tuple[str, str]:
    family, _, given = name.partition(",")
    return plainly(family), plainly(given.lstrip()[:1])
