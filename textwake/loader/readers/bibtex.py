"""BibTeX and BibLaTeX, with the fields that Scopus and Web of Science add."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from textwake.loader import limits
from textwake.loader.containers.file import File
from textwake.loader.containers.table import find
from textwake.loader.fields import identifiers, latex, places
from textwake.loader.fields.cells import count, distinct, in_year, plainly, split, unwrapped
from textwake.loader.readers import scopus, wos
from textwake.loader.readers.draft import Draft, Fields
from textwake.loader.record import Person

_ENTRY = re.compile(r"^[ \t]*@ ?(\w+)\s*[{(]", re.M)
_FIELD = re.compile(r"^[ \t]*([\w -]{1,40}?)\s*=\s*(?=[{\"\d])", re.M)
_NOT_ENTRIES = ("comment", "preamble", "string")
_SYMBOLS = {
    "less": "<", "greater": ">", "endash": "–", "emdash": "—", "copyright": "©", "bar": "|",
    "quoteright": "’", "quoteleft": "‘", "quotesingle": "'", "quotedblleft": "“",
    "quotedblright": "”", "backslash": "\\", "asciitilde": "~", "underscore": "_",
    "registered": "®", "trademark": "™", "degree": "°",
}  # fmt: skip


def is_bibtex(head: str) -> bool:
    return bool(re.search(r"^[ \t]*@ ?\w+\s*[{(][^=]{0,300},\s*[\w -]{1,40}=", head, re.M))


def read(file: File) -> Iterator[Draft]:
    """Each entry is parsed alone, so that one brace too many spoils nothing beyond it."""
    import bibtexparser

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # damage goes in the record
    text = file.text()
    starts = list(_ENTRY.finditer(text))
    strings: Fields = {}
    line, counted_to = 1, 0
    for start, end in zip(starts, [s.start() for s in starts[1:]] + [len(text)], strict=True):
        line += text.count("\n", counted_to, start.start())
        counted_to = start.start()
        if end - start.start() > limits.RECORD_CHARACTERS:
            raise limits.record_too_large(file.name)
        written = text[start.start() : end]
        library = bibtexparser.parse_string(written, parse_stack=[])
        strings |= {string.key.lower(): _value(string.value, strings) for string in library.strings}
        # A field given twice makes a block "fail", though all of it was read.
        entries: list[Any] = library.entries + [
            block.ignore_error_block for block in library.failed_blocks if block.ignore_error_block
        ]
        for entry in entries:
            fields = [(field.key, field.value) for field in entry.fields]
            yield _draft(entry.entry_type, entry.key, fields, strings)
        if not entries and start[1].lower() not in _NOT_ENTRIES:
            record = _draft(start[1], "", _salvaged(written), strings)
            record.problem = f"its braces or commas, from line {line} on, do not match"
            yield record


def _salvaged(written: str) -> list[tuple[str, str]]:
    """Exports start each field on a new line, which shows where the last one ended."""
    _, *parts = _FIELD.split(written)
    values = (value.strip().strip(',"{}\n ') for value in parts[1::2])
    return [(key, "{" + value + "}") for key, value in zip(parts[::2], values, strict=True)]


def _value(written: str, strings: Fields) -> str:
    written = written.strip()
    joined = re.findall(r'"[^"]*"|\{[^{}]*\}|[^\s#]+|#', written) if "#" in written else []
    if len(joined) > 2 and set(joined[1::2]) == {"#"}:
        # The cut keeps strings that are defined from each other from doubling without end.
        return "".join(_value(part, strings) for part in joined[:200:2])[:10_000]
    if written[:1] + written[-1:] in ("{}", '""'):
        return written[1:-1]
    return strings.get(written.lower(), written)


def _text(value: str) -> str:
    """Braces only protect capitals, except in maths."""
    if "\\" in value:
        value = latex.without_latex(value.replace("\\_", "_"))
        value = re.sub(
            r"\{?\\text([a-z]+)\b(?:\{\})?\}?", lambda m: _SYMBOLS.get(m[1], m[0]), value
        )
    return re.sub(r"(\$[^$]{1,500}\$)|\\([{}$])|[{}]", r"\1\2", value)


def _draft(kind: str, key: str, fields: list[tuple[str, str]], strings: Fields) -> Draft:
    written = {plainly(name): _value(value, strings) for name, value in reversed(fields)}
    entry = {name: unwrapped(_text(value)) or "" for name, value in written.items()}
    authors = _authors(written.get("author", ""))
    if key.strip().startswith(("WOS:", "ISI:")) or "uniqueid" in entry:
        return _from_wos(entry, written, authors)
    get = entry.get
    addresses = split(get("affiliations") or get("affiliation"))
    cited = re.search(r"cited by:? (\d+)", get("note", ""), re.I)
    keywords = get("authorkeywords") or get("keywords", "")
    is_arxiv = "arxiv" in (get("archiveprefix") or get("eprinttype", "")).lower()
    venue = get("journal") or get("journaltitle") or get("booktitle")
    number = get("eprint") if is_arxiv else None
    if venue and venue.startswith("arXiv preprint"):  # Google Scholar gives the id here
        venue, number = "arXiv", venue
    ids = identifiers.outside_ids(pmid=get("pmid") or get("pubmedid"), arxiv=number)
    return Draft(
        doi=get("doi") or identifiers.linked_doi(get("url"), get("note")),
        outside_ids=distinct(ids + identifiers.linked_ids(get("url"))),
        title=get("title"),
        text=get("abstract"),
        year=get("year"),
        date=get("date") or in_year(get("year"), get("month")),
        authors=authors,
        venue=venue or ("arXiv" if is_arxiv else None),
        volume=get("volume"),
        first_page=get("pages"),
        affiliations=places.institutions_of(addresses),
        countries=places.countries_of(addresses),
        keywords=split(keywords, ";" if ";" in keywords else ","),
        document_type=get("documenttype") or get("type") or kind.lower(),
        citation_count=count(cited[1]) if cited else None,
        refs=scopus.references(get("references")),
    )


def _authors(written: str) -> list[Person]:
    """Split at each "and" outside braces. A name wholly in braces is a group's."""
    written = unwrapped(written) or ""
    names, depth, start = [], 0, 0
    for mark in re.finditer(r"[{}]| and ", written, re.I):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth <= 0 and len(mark[0]) > 1:
            names.append(written[start : mark.start()])
            start = mark.end()
    names.append(written[start:])
    return [
        Person(
            _text(re.sub(r"(?<!\\)~", " ", name)),
            is_group=bool(re.fullmatch(r"\{[^{}]+ [^{}]+\}", name)),
        )
        for name in names
    ]


def _from_wos(entry: Fields, written: Fields, authors: list[Person]) -> Draft:
    tags = {tag: entry[name] for tag, name in find(wos.COLUMNS, list(entry)).items()}
    for tag, name in (("CR", "citedreferences"), ("C1", "affiliation")):
        items = re.split(r"\.\s*\n\s*", _text(written.get(name, "")).strip().rstrip("."))
        tags[tag] = "\n".join(filter(None, map(unwrapped, items)))
    # Each address starts with its authors, as "Family, Given; Family, Given, ".
    tags["C1"] = re.sub(r"(?m)^(?:[^;\n]*;)*+[^,\n]*,[^,\n]*, ", "", tags["C1"])
    tags["AU"] = "\n".join(author.name for author in authors)
    return wos.draft(tags, separator="\n")
