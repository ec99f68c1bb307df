"""Drafts become records, a column at a time: every format is cleaned and dated the same way."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from textwake import messages
from textwake.loader import limits
from textwake.loader.arrays import (
    TEXTS,
    array,
    as_text,
    each_distinct,
    each_matching,
    relist,
    without_missing,
)
from textwake.loader.containers.file import plain_errors
from textwake.loader.fields import bylines, cleaning, dates, identifiers, imprints
from textwake.loader.fields.cells import unformatted
from textwake.loader.inputs import Reading
from textwake.loader.options import LoadOptions
from textwake.loader.readers.draft import DRAFT, Columns
from textwake.loader.record import (
    CORRECTION,
    DOCUMENT_YEAR,
    INSTITUTION,
    LINK,
    OWN_ID,
    PERSON,
    RECORD,
    Source,
)

_DATE = pa.struct([(part, pa.int32()) for part in dates.Date._fields])

_LISTS = (
    "affiliations",
    "countries",
    "keywords",
    "index_keywords",
    "subject_categories",
    "funders",
)

_PREPRINT_SIGNS = {
    "document_type": r"preprint|posted.content",
    "venue": r"^(?:corr|ssrn\b.*|research square.*|preprints(?:\.org)?)$|^\w*r[xχ]iv\b",
    "doi": r"^10\.(?:48550/|2139/ssrn|21203/rs|20944/preprints|1101/(?:\d{4}\.\d\d\.|\d{6}$))",
}


def clean(readings: Iterable[Reading]) -> Iterator[Source]:
    for reading in readings:
        yield Source(
            reading.key,
            reading.name,
            reading.format,
            reading.kind,
            _batches(reading),
            reading.is_plain,
            reading.extra_types,
            reading.options,
            reading.file_digest,
            reading.folder.key if reading.folder else None,
            reading.notes,
            reading.input_digest,
            reading.portable,
        )


def _batches(reading: Reading) -> Iterator[pa.RecordBatch]:
    with plain_errors(reading.name):
        yield from _records(reading) if reading.kind == "records" else _rows(reading)


def _rows(reading: Reading) -> Iterator[pa.RecordBatch]:
    schema = {"links": LINK, "yearly": DOCUMENT_YEAR, "thesaurus": CORRECTION}[reading.kind]
    for columns in reading.drafts:
        for name in schema.names:
            if name.endswith("_id"):
                columns[name] = _prefixed(columns[name], reading.options)
        yield pa.record_batch([columns[name] for name in schema.names], schema=schema)


def _records(reading: Reading) -> Iterator[pa.RecordBatch]:
    """A table's dates are all written one way, so batches wait until one date shows which way.

    Other formats gather dates from many hands: there 03/04/2020 gives just its year.
    """
    name, options = reading.name, reading.options
    order = dates.Order(name, options.date_order)
    century = dates.Century(name, options.century_from)
    waiting: list[Columns] = []
    position = 1
    for draft in reading.drafts:
        columns = _cleaned(draft, name)
        size = len(columns["id"])
        columns["position"] = pa.arange(position, position + size)
        columns["id"] = _prefixed(columns["id"], options)
        position += size
        waiting.append(columns)
        if reading.has_one_date_style:
            for written in columns["date"].unique().drop_null().to_pylist():
                order.observe(written)
            for written in pc.coalesce(columns["year"], columns["date"]).unique().to_pylist():
                century.observe(written or "")
        while waiting and not order.in_doubt:
            dated = _dated(waiting.pop(0), order.known, options.century_from)
            yield pa.record_batch([dated[field] for field in RECORD.names], schema=RECORD)
    if order.in_doubt:
        raise order.refusal()
    if century.guess:
        messages.say(century.guess)


def _prefixed(ids: pa.Array, options: LoadOptions) -> pa.Array:
    return pc.binary_join_element_wise(options.id_prefix, ids, "") if options.id_prefix else ids


def _cleaned(draft: Columns, name: str) -> Columns:
    size = len(next(iter(draft.values())))
    columns = {field.name: pa.nulls(size, field.type) for field in DRAFT} | draft
    _check_limits(columns, name)
    for field in ("title", "venue", "volume", "first_page", "document_type"):
        columns[field] = _lines(columns[field])
    for field in _LISTS:
        items = _lines(columns[field].flatten())
        columns[field] = relist(columns[field], items, items.is_valid())
    columns["keywords"] = pc.coalesce(columns["keywords"], columns["index_keywords"])
    columns["institutions"] = _institutions(columns["institutions"])
    columns["issn"] = each_distinct(columns["issn"], imprints.issn, pa.string())
    columns["language"] = each_distinct(columns["language"], imprints.language, pa.string())
    in_range = each_distinct(columns["first_page"], imprints.page_count, pa.int32())
    columns["n_pages"] = pc.coalesce(columns["n_pages"], in_range)
    ids = columns["outside_ids"].flatten()
    columns["outside_ids"] = relist(columns["outside_ids"], ids, ids.is_valid())
    columns["text"], columns["text_cuts"] = _texts(as_text(columns["text"]))
    columns["volume"] = each_matching(columns["volume"], r"\D", unformatted)
    columns["first_page"] = each_matching(columns["first_page"], r"\D", _first_page)
    columns["doi"] = each_distinct(columns["doi"], identifiers.doi, pa.string())
    columns["authors"] = _authors(columns["authors"])
    columns["date"] = pc.replace_substring_regex(columns["date"], dates.TIME_OF_DAY, " ")
    columns["is_preprint"] = pc.coalesce(columns["is_preprint"], _looks_like_preprint(columns))
    return columns


def _check_limits(columns: Columns, name: str) -> None:
    for field in ("title", "text", "extra"):
        if (pc.max(pc.binary_length(columns[field])).as_py() or 0) > limits.RECORD_CHARACTERS:
            raise limits.record_too_large(name)
    if (pc.max(pc.list_value_length(columns["authors"])).as_py() or 0) > limits.AUTHORS:
        raise limits.OverLimit(
            f"{name} has a record with more than {limits.AUTHORS:,} authors; "
            "check that its authors field holds only names."
        )


def _texts(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The clean texts, and what was cut from each."""
    is_unclean = pc.match_substring_regex(texts, cleaning.TEXT_NEEDS_CLEANING).fill_null(False)
    cuts: list[list[str] | None] = [None] * len(texts)
    if is_unclean.true_count:
        cleaned = [cleaning.clean_text_with_cuts(t) for t in texts.filter(is_unclean).to_pylist()]
        for row, result in zip(pc.indices_nonzero(is_unclean).to_pylist(), cleaned, strict=True):
            cuts[row] = result.cuts or None
        replacements = array([result.text for result in cleaned], pa.string())
        texts = pc.replace_with_mask(texts, is_unclean, replacements)
    return texts, array(cuts, TEXTS)


def _lines(column: pa.Array) -> pa.Array:
    return each_matching(as_text(column), cleaning.LINE_NEEDS_CLEANING, cleaning.clean_line)


def _first_page(pages: str) -> str | None:
    return unformatted(re.split("[-‐‑–—−+]|, ", pages)[0].strip()) or None


def _authors(lists: pa.Array) -> pa.Array:
    names, orcids, ids, is_group = lists.flatten().flatten()
    names = without_missing(as_text(names))
    names = each_matching(names, bylines.NAME_NEEDS_CLEANING, bylines.clean_name)
    # Someone whom the user knows only by an id goes by that.
    own_ids = pc.if_else(pc.starts_with(ids, OWN_ID), ids, None)
    names = pc.coalesce(names, pc.utf8_slice_codeunits(own_ids, len(OWN_ID)))
    persons = pa.StructArray.from_arrays([names, orcids, ids, is_group], fields=list(PERSON))
    return relist(lists, persons, names.is_valid())


def _institutions(lists: pa.Array) -> pa.Array:
    names, *others = lists.flatten().flatten()
    names = _lines(names)
    bodies = pa.StructArray.from_arrays([names, *others], fields=list(INSTITUTION))
    return relist(lists, bodies, names.is_valid())


def _looks_like_preprint(columns: Columns) -> pa.Array:
    signs = {
        field: pc.match_substring_regex(columns[field], pattern, ignore_case=True).fill_null(False)
        for field, pattern in _PREPRINT_SIGNS.items()
    }
    return pc.or_(pc.or_(signs["document_type"], signs["venue"]), signs["doi"])


def _dated(columns: Columns, order: str | None, century_from: int | None) -> Columns:
    def parsed(field: str) -> pa.Array:
        read = partial(dates.parse, order=order, century_from=century_from)
        return each_distinct(columns[field], read, _DATE)

    by_year, by_date = parsed("year"), parsed("date")
    year = pc.coalesce(pc.struct_field(by_year, "year"), pc.struct_field(by_date, "year"))
    # The year's column also gives the century that a date such as 24/03/52 leaves out.
    gap = pc.subtract(year, pc.struct_field(by_date, "year"))
    agrees = pc.is_in(gap, pa.array(range(-2000, 101, 100), pa.int32()))
    _, month, day = pc.if_else(agrees, by_date, by_year).flatten()
    unread = pc.coalesce(
        pc.if_else(by_year.is_null(), columns["year"], None),
        pc.if_else(by_date.is_null(), columns["date"], None),
    )
    problem = each_distinct(
        pc.if_else(year.is_null(), unread, None),
        lambda written: f"its date, {written.strip()[:40]!r}, is not understood",
        pa.string(),
    )
    problem = pc.coalesce(columns["problem"], problem)
    return columns | {"year": year, "month": month, "day": day, "problem": problem}
