"""The user's own tables: which columns hold what."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from textwake.loader.arrays import (
    TEXTS,
    as_strings,
    as_text,
    each_distinct,
    is_list,
    without_missing,
)
from textwake.loader.containers.table import PROBLEM, NotACollection, Table, find
from textwake.loader.fields import bylines, identifiers, places
from textwake.loader.fields.cells import count, distinct, plainly, split
from textwake.loader.options import LoadOptions
from textwake.loader.readers import own_authors
from textwake.loader.readers.draft import Columns
from textwake.loader.readers.extras import Extras
from textwake.messages import first_few
from textwake.options import flag

# The usual names for each field's column, the best first.
NAMES = {
    "id": "id docid documentid paperid articleid publicationid pubid recordid messageid patentid"
    " patentnumber publicationnumber identifier uid uuid",
    "title": "title documenttitle articletitle papertitle headline subject titel titre titulo",
    "text": "text abstract body fulltext content contents abstracttext bodytext papertext"
    " summary description message transcript texte texto testo inhalt resume resumen resumo",
    "year": "year publicationyear pubyear yearpublished publishedyear py jahr annee ano anno jaar",
    "date": "date published publicationdate pubdate datepublished publisheddate publishedat"
    " publishdate issued datetime timestamp created createdat createdutc sent posted time"
    " datum fecha",
    "month": "month",
    "day": "day",
    "authors": "authors author authornames authorname creators creator inventors byline speaker"
    " sender from autor autoren autores auteur auteurs autori",
    "author_ids": "authorids authorid personids personid",
    "venue": "venue journal sourcetitle journalname journaltitle conference booktitle"
    " publication newspaper outlet",
    "doi": "doi",
    "pmid": "pmid pubmedid",
    "orcids": "orcids orcid authororcids authororcid",
    "volume": "volume",
    "first_page": "firstpage startpage pagestart pages",
    "affiliations": "affiliations affiliation institutions institution affiliationname"
    " institutionname",
    "countries": "countries country",
    "keywords": "keywords authorkeywords keyword tags",
    "index_keywords": "indexkeywords keywordsplus meshterms",
    "subject_categories": "subjectcategories",
    "funders": "funders funder",
    "language": "language",
    "n_pages": "npages pagecount numberofpages",
    "corresponding_country": "correspondingcountry",
    "document_type": "documenttype doctype publicationtype",
    "citation_count": "citationcount citedbycount timescited citedby citations ncitations"
    " ncitation numcitations",
}

# What may part the items of each list. The first that a cell has is taken.
_SEPARATORS = {
    "keywords": ";|,",
    "index_keywords": ";|",
    "affiliations": ";|",
    "countries": ";|",
    "subject_categories": ";|",
    "funders": ";|",
}

# Other fields' columns are also kept as they were, under their own names.
_MAIN_FIELDS = ("id", "title", "text", "year", "date", "authors", "venue", "doi")
# These stay as the user wrote them whatever they are called, since the fields rewrite their values.
_KEPT = (
    *own_authors.KEPT,
    "index_keywords",
    "subject_categories",
    "funders",
    "language",
    "n_pages",
    "corresponding_country",
)
_EXPECTED_FIELDS = ("id", "title", "text", "authors", "venue", "doi", "citation_count")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand|sub)[ -]?)?(?:total[es]?|totaal|sum|summe|somme|suma|gesamt(?:ergebnis)?"
    r"|average|mean|итого|всего|合计|总计|合計)(?: g[eé]n[eé]ral| citations)?[ :]*(?:\(.{0,20}\))?"
)
_MOST_TOTALS_NAMED = 5
_MOST_COLUMNS_NAMED = 20
# These may be when a row was entered, not when its text was written.
_ROW_STAMPS = {"created", "createdat", "datetime", "timestamp", "time"}
_PROSE_LENGTH = 200  # characters; a column that averages more may be the texts


def named_columns(options: LoadOptions) -> dict[str, str]:
    fields = ("id", "title", "text", "date", "authors", "venue")
    return {field: name for field in fields if (name := getattr(options, f"{field}_column"))}


def has_content(columns: list[str], options: LoadOptions) -> bool:
    return bool(options.text_column or find(NAMES, columns).keys() & {"title", "text"})


def choose_columns(columns: list[str], name: str, options: LoadOptions) -> dict[str, str]:
    named = {}
    for field, wanted in named_columns(options).items():
        alike = [column for column in columns if plainly(column) == plainly(wanted)]
        if not alike:
            raise NotACollection(
                f"{name} has no column {wanted!r}; give {flag(field + '_column')} "
                f"one of {_listing(columns)}."
            )
        named[field] = wanted if wanted in columns else alike[0]
    chosen = find(NAMES, [column for column in columns if column not in named.values()]) | named
    if "date" in named:
        chosen.pop("year", None)
        if "month" in chosen and plainly(named["date"]) in NAMES["year"].split():
            chosen["year"] = chosen.pop("date")
    if "date" in chosen or "year" not in chosen:
        chosen.pop("month", None)
    if "month" not in chosen:
        chosen.pop("day", None)
    return chosen | own_authors.columns_beside(chosen, columns, is_named="authors" in named)


def _listing(columns: list[str]) -> str:
    shown = [" ".join(column[:40].split()) for column in columns if column != PROBLEM]
    return first_few(shown, _MOST_COLUMNS_NAMED)


def documents(
    table: Table, name: str, options: LoadOptions, extra_types: dict[str, str], notes: list[str]
) -> Iterator[Columns]:
    """Refuses at once, not when it is first iterated, a table that is no collection."""
    chosen = choose_columns(table.columns, name, options)
    first = next(table.batches, None)
    if "text" not in chosen and ("title" not in chosen or _has_other_prose(first, chosen)):
        raise NotACollection(
            f"{name} has no text column by a usual name; "
            f"give --text-column one of {_listing(table.columns)}."
        )
    if not _has_clear_date(chosen, table.columns, options):
        raise NotACollection(
            f"{name} has no year or date column by a usual name; "
            f"give --date-column one of {_listing(table.columns)}."
        )
    notes += _how_read(chosen)
    batches = chain([] if first is None else [first], table.batches)
    return _drafts(_without_totals(batches, chosen, notes), chosen, extra_types, table.is_untyped)


def _how_read(chosen: dict[str, str]) -> list[str]:
    """An unrecognised export is read this way too, and its user must see what was lost."""
    used = [
        column if plainly(column) == plainly(field) else f"{column} as the {_spoken(field)}"
        for field, column in chosen.items()
    ]
    notes = [f"read as a plain table, taking {', '.join(used)}"]
    filled = {*chosen, "authors"} if "author_ids" in chosen else set(chosen)
    if empty := [_spoken(field) for field in _EXPECTED_FIELDS if field not in filled]:
        notes.append(f"left empty: {', '.join(empty)}")
    if "text" not in chosen:
        notes.append("it has titles but no text column; --text-column names one")
    return notes


def _spoken(field: str) -> str:
    return field.replace("_", " ").replace("doi", "DOI")


def _without_totals(
    batches: Iterator[pa.RecordBatch], chosen: dict[str, str], notes: list[str]
) -> Iterator[pa.RecordBatch]:
    """A row of totals has no time, and says nothing of a document but perhaps "Total"."""
    n_rows = 0
    for batch in batches:
        given = {field: batch[name] for field, name in chosen.items() if name in batch.schema.names}
        times = [scalars(given[field]) for field in ("year", "date") if field in given]
        is_timeless = pa.repeat(True, len(batch))
        for time in times:
            has_digit = pc.match_substring_regex(time, "[0-9]").fill_null(False)
            is_timeless = pc.and_not(is_timeless, has_digit)
        rows = pc.indices_nonzero(is_timeless).to_pylist()
        totals = _totals(given, rows) if rows else []
        for row in totals[:_MOST_TOTALS_NAMED]:
            notes.append(f"left out row {n_rows + row + 1:,} below the header, which holds totals")
        if len(totals) > _MOST_TOTALS_NAMED:
            notes.append(f"and {len(totals) - _MOST_TOTALS_NAMED:,} more such rows")
        n_rows += len(batch)
        if len(totals) < len(batch):
            yield batch.take(sorted(set(range(len(batch))) - set(totals))) if totals else batch


def _totals(given: Columns, rows: list[int]) -> list[int]:
    fields = [field for field in (*_MAIN_FIELDS, "pmid") if field in given]
    cells = zip(*(scalars(given[field].take(rows)).to_pylist() for field in fields), strict=True)
    counts = given["citation_count"].take(rows).to_pylist() if "citation_count" in given else None
    totals = []
    for i, written in enumerate(cells):
        labels = list(filter(None, written))
        is_bare_sum = not labels and bool(counts and counts[i])
        if is_bare_sum or (labels and all(map(_TOTAL.fullmatch, labels))):
            totals.append(rows[i])
    return totals


def _has_clear_date(chosen: dict[str, str], columns: list[str], options: LoadOptions) -> bool:
    if "year" in chosen or options.date_column:
        return True
    has_rival = any(re.search("year|yr|(?<!up)date(?!time)", plainly(column)) for column in columns)
    return "date" in chosen and not (plainly(chosen["date"]) in _ROW_STAMPS and has_rival)


def _has_other_prose(batch: pa.RecordBatch | None, chosen: dict[str, str]) -> bool:
    if batch is None:
        return False
    others = [batch[column] for column in batch.schema.names if column not in chosen.values()]
    texts = [as_text(column) for column in others if "string" in str(column.type).split("<")[0]]
    return any((pc.mean(pc.utf8_length(text)).as_py() or 0) > _PROSE_LENGTH for text in texts)


def _drafts(
    batches: Iterator[pa.RecordBatch],
    chosen: dict[str, str],
    extra_types: dict[str, str],
    is_untyped: bool,
) -> Iterator[Columns]:
    commas = bylines.Commas()
    with Extras(extra_types, guess=is_untyped) as extras:
        for batch in batches:
            names = batch.schema.names
            unused = [column for column in names if column not in chosen.values()]
            late = {field: NAMES[field] for field in ("id", "title", "authors", "venue", "doi")}
            chosen = find(late, unused) | chosen
            given = {field: batch[column] for field, column in chosen.items() if column in names}
            draft = {"problem": pa.nulls(len(batch), "string")}
            draft |= own_authors.read(given, chosen, commas) | _draft(given)
            if PROBLEM in names:
                draft["problem"] = pc.coalesce(batch[PROBLEM], draft["problem"])
            used = {
                column
                for field, column in chosen.items()
                if field in (*_MAIN_FIELDS, column.lower()) and field not in _KEPT
            }
            if others := [column for column in names if column not in used | {PROBLEM}]:
                draft["extra"] = extras.as_json(batch.select(others))
            yield draft


def _draft(given: Columns) -> Columns:
    simple = ("title", "year", "date", "venue", "doi", "volume", "first_page", "document_type")
    draft = {field: scalars(given[field]) for field in simple if field in given}
    if "text" in given:  # trimming would copy it, and it is trimmed when it is cleaned
        texts = given["text"]
        draft["text"] = texts if pa.types.is_string(texts.type) else scalars(texts)
    if "id" in given:
        draft["id"] = without_missing(scalars(given["id"]))
    if "month" in given and "year" in given:
        parts = [as_text(given[part]) for part in ("year", "month", "day") if part in given]
        dated = pc.binary_join_element_wise(*parts, " ", null_handling="replace")
        draft["date"] = pc.if_else(parts[1].is_valid(), dated, None)
    if "pmid" in given:
        as_ids = each_distinct(
            as_text(given["pmid"]), lambda pmid: identifiers.outside_ids(pmid=pmid), TEXTS
        )
        draft["outside_ids"] = as_ids
    if "citation_count" in given and not is_list(given["citation_count"]):
        draft["citation_count"] = each_distinct(scalars(given["citation_count"]), count, pa.int64())
    if "language" in given:
        draft["language"] = scalars(given["language"])
    if "n_pages" in given:
        draft["n_pages"] = each_distinct(scalars(given["n_pages"]), count, pa.int32())
    if "corresponding_country" in given:
        written = scalars(given["corresponding_country"])
        draft["corresponding_country"] = each_distinct(written, places.country, pa.string())
    for field, separators in _SEPARATORS.items():
        if field in given:
            convert = partial(_countries if field == "countries" else _items, separators=separators)
            draft[field] = each_distinct(as_strings(given[field]), convert, TEXTS)
    return draft


def scalars(column: pa.Array) -> pa.Array:
    """A list of paragraphs is one text."""
    if isinstance(column.type, pa.JsonType):
        return as_text(each_distinct(column.storage, _joined, pa.string()))
    if is_list(column) and not pa.types.is_nested(column.type.value_type):
        return as_text(column)
    return as_strings(column)


def _joined(encoded: str) -> str:
    def leaves(value: object) -> list[str]:
        if isinstance(value, dict | list):
            items = value.values() if isinstance(value, dict) else value
            return [leaf for item in items for leaf in leaves(item)]
        return [] if value is None else [str(value)]

    return "\n".join(leaves(json.loads(encoded)))


def _items(written: str, separators: str) -> list[str]:
    if written.startswith('"') and written.endswith('"'):
        written = written[1:-1]
    if (items := bylines.listed(written)) is not None:
        return [bylines.person(item).name for item in items]
    return split(written, next((mark for mark in separators if mark in written), ";"))


def _countries(written: str, separators: str) -> list[str]:
    return distinct(places.country(item) or item for item in _items(written, separators))
