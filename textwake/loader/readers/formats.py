"""Choose a reader by what a file or table holds, since extensions lie."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import pyarrow as pa

from textwake import messages
from textwake.loader.containers import excel, frames, grid
from textwake.loader.containers.file import File
from textwake.loader.containers.nested import Node
from textwake.loader.containers.table import PROBLEM, NotACollection, Table, find
from textwake.loader.fields.cells import plainly
from textwake.loader.inputs import Reading
from textwake.loader.options import LoadOptions
from textwake.loader.readers import (
    arxiv,
    bibtex,
    citations,
    csl,
    jsonfiles,
    layouts,
    mail,
    openalex,
    plain,
    pubmed,
    ris,
    semanticscholar,
    thesaurus,
    unsupported,
    wos,
)
from textwake.loader.readers.draft import Draft, as_columns

# The format's name, whether a file starts like it, and its reader.
TEXT_FORMATS: tuple[tuple[str, Callable[[str], bool], Callable[[File], Iterator[Draft]]], ...] = (
    ("Web of Science text", wos.is_tagged, wos.tagged),
    ("RIS", ris.is_ris, ris.read),
    ("PubMed MEDLINE", pubmed.is_medline, pubmed.medline),
    ("PubMed XML", pubmed.is_xml, pubmed.xml),
    ("BibTeX", bibtex.is_bibtex, bibtex.read),
)
JSON_FORMATS: tuple[tuple[str, Callable[[Node], bool], Callable[[Node], Draft]], ...] = (
    ("OpenAlex JSON", openalex.is_work, openalex.from_json),
    ("Crossref JSON", csl.is_crossref, csl.draft),
    ("Semantic Scholar JSON", semanticscholar.is_paper, semanticscholar.draft),
    ("arXiv JSON", arxiv.is_entry, arxiv.draft),
    ("CSL JSON", csl.is_item, csl.draft),
)

_TELLING_ITEMS = 20  # the first objects of a file, by which its format is known
_MOST_QUOTED = 20  # entries; a file with more is an export, whatever comes before them
# Words, but not the "Provider: ..." or "FN ..." with which exports introduce themselves.
_PROSE_LINE = re.compile(r"^(?!FN |VR )[^\W\d][^:\n ]* [^:\n]+:?$", re.M)
_ENTRY_LINE = re.compile(r"^[^\S\n]*(?:@ ?\w+\s*[{(]|TY +-|PT [A-Z]\b|PMID-)", re.M)

_COLUMN_NAMES = {
    name
    for group in (
        plain.NAMES,
        citations.LINK_NAMES,
        citations.YEARLY_NAMES,
        thesaurus.NAMES,
        *(layout.columns for layout in layouts.LAYOUTS),
    )
    for name in " ".join(group.values()).split()
}


class EmptyExport(NotACollection):
    """The last page of a search may have no results, which is no fault."""


def follows_prose(file: File) -> bool:
    """Whether words come before an export's first entry, as in a text that quotes it."""
    entries = list(islice(_ENTRY_LINE.finditer(file.head), _MOST_QUOTED + 1))
    if not 0 < len(entries) <= _MOST_QUOTED:
        return False
    if not _PROSE_LINE.search(file.head, 0, entries[0].start()):
        return False
    return any(starts_like(file.head) for _, starts_like, _ in TEXT_FORMATS)


def is_binary(file: File) -> bool:
    return file.magic.startswith(frames.PARQUET_MAGIC) or file.magic.startswith(excel.MAGIC)


def from_file(file: File, options: LoadOptions, is_citations: bool) -> list[Reading]:
    if openalex.is_fetch_record(file):
        openalex.say_if_partly_fetched(file)
        return []
    if file.magic.startswith(frames.PARQUET_MAGIC):
        return [_from_parquet(file, options, is_citations)]
    if file.magic.startswith(excel.MAGIC):
        return _from_workbook(file, options, is_citations)
    if mail.is_mbox(file.magic):
        source = from_drafts(mail.mbox(file), file.key, file.name, "mbox", options)
        source.is_plain, source.extra_types = True, dict(mail.EXTRA_TYPES)
        return [source]
    unsupported.refuse_by_bytes(file)
    file.refuse_spoiled()
    if jsonfiles.is_json(file.head):
        return [_from_json(file, options, is_citations)]
    # A table's cells may quote another format, so a header in the first line decides.
    if grid.recognized_in(file.head.partition("\n")[0], _known(options)) < 2:
        for format, starts_like, read in TEXT_FORMATS:
            if starts_like(file.head):
                return [from_drafts(read(file), file.key, file.name, format, options)]
        unsupported.refuse_by_text(file)
    table = grid.delimited(file, _known(options))
    return [from_table(table, file.key, file.name, options, is_citations)]


def _known(options: LoadOptions) -> set[str]:
    return _COLUMN_NAMES | set(map(plainly, plain.named_columns(options).values()))


def from_drafts(
    drafts: Iterable[Draft],
    key: str,
    name: str,
    format: str,
    options: LoadOptions,
    *,
    has_one_date_style: bool = False,
) -> Reading:
    columns = as_columns(drafts)
    return Reading(key, name, format, columns, options, has_one_date_style=has_one_date_style)


def _from_json(file: File, options: LoadOptions, is_citations: bool) -> Reading:
    rest = jsonfiles.items(file)
    first = list(islice(rest, _TELLING_ITEMS))
    if not first:
        raise EmptyExport(f"{file.name} is empty.")
    items = chain(first, rest)
    if export := _json_export(first, items, file, options):
        return export
    return from_table(jsonfiles.table(items, file.name), file.key, file.name, options, is_citations)


def _from_parquet(file: File, options: LoadOptions, is_citations: bool) -> Reading:
    """An API's objects are also published as Parquet, with their nesting kept."""
    table = frames.parquet(file)
    batches = list(islice(table.batches, 1))
    table.batches = chain(batches, table.batches)
    if batches and any(pa.types.is_nested(kind) for kind in batches[0].schema.types):
        first = batches[0].slice(0, _TELLING_ITEMS).to_pylist(maps_as_pydicts="lossy")
        items = (row for batch in table.batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
        if export := _json_export(first, items, file, options):
            return replace(export, format=export.format.replace("JSON", "Parquet"))
    return from_table(table, file.key, file.name, options, is_citations)


def _json_export(
    first: list[jsonfiles.Item], items: Iterator[jsonfiles.Item], file: File, options: LoadOptions
) -> Reading | None:
    if options.id_column:  # then it is the user's own table
        return None
    for format, is_one, read in JSON_FORMATS:
        if any(is_one(Node(item)) for item in first):
            drafts = (
                Draft(problem=str(i[PROBLEM])) if PROBLEM in i else read(Node(i)) for i in items
            )
            is_fetched = all(openalex.FETCHED_DATE in item for item in first)
            counted = drafts if is_fetched else openalex.with_coverage(drafts)
            return from_drafts(counted, file.key, file.name, format, options)
    return None


def _from_workbook(file: File, options: LoadOptions, is_citations: bool) -> list[Reading]:
    """Every sheet that holds a collection. The first goes by the file's own name."""
    sources: list[Reading] = []
    refusals = []
    for sheet, rows in excel.sheets(file).items():
        named = f"{file.name}, sheet {sheet},"
        key, name = (
            (f"{file.key}/{sheet}", f"{file.name}/{sheet}") if sources else (file.key, file.name)
        )
        try:
            table = grid.table(rows, _known(options), named, "Excel", unit="row")
            sources.append(from_table(table, key, name, options, is_citations))
        except NotACollection as refusal:
            refusals.append((sheet, refusal))
    if not sources:
        raise refusals[0][1] if refusals else NotACollection(f"{file.name} has no sheet; check it.")
    for sheet, _ in refusals:
        messages.say(f"Passed over sheet {sheet} of {file.name}, which holds no collection.")
    return sources


def from_table(
    table: Table, key: str, name: str, options: LoadOptions, is_citations: bool
) -> Reading:
    if thesaurus.is_one(table):
        return Reading(key, name, table.format, thesaurus.rows(table, name), options, "thesaurus")
    layout = layouts.recognize(table.columns)
    named = find({f: plainly(c) for f, c in plain.named_columns(options).items()}, table.columns)
    if layout and "id" not in named:
        drafts = openalex.with_coverage(layouts.drafts(table, layout, named))
        format = layout.source if layout.has_years else f"{layout.source} {table.format}"
        return from_drafts(drafts, key, name, format, options, has_one_date_style=True)
    if is_citations or not plain.has_content(table.columns, options):
        if citations.are_links(table.columns):
            links = citations.links(table, name)
            return Reading(key, name, table.format, links, options, "links", is_plain=True)
        if citations.are_yearly_counts(table.columns):
            counts = citations.yearly_counts(table, name)
            return Reading(key, name, table.format, counts, options, "yearly", is_plain=True)
    if is_citations:
        raise NotACollection(
            f"{name} is not a table of citations; name its columns citing_id and cited_id, "
            "or doc_id, year and citations."
        )
    types: dict[str, str] = {}
    notes: list[str] = []
    return Reading(
        key,
        name,
        table.format,
        plain.documents(table, name, options, types, notes),
        options,
        is_plain=True,
        has_one_date_style=True,
        extra_types=types,
        notes=notes,
    )
