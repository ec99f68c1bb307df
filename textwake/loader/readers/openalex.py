"""OpenAlex works, from its API and snapshot as JSON, and from its website as CSV."""

import datetime
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from textwake import messages
from textwake.loader.containers.file import File
from textwake.loader.containers.nested import Node
from textwake.loader.fields import identifiers, imprints, places
from textwake.loader.fields.cells import count, distinct, split, unpadded
from textwake.loader.readers.draft import Draft, Fields, in_batches
from textwake.loader.record import Institution, Person

# Its documentation says "the last ten years", but the counts have always started here.
FIRST_COUNTED_YEAR = 2012
# A few citing works are dated ahead, so a year was counted only if it shows in this share of the
# works that have citations.
_SHARE_CITED = 0.05
_INSTITUTION_ID = re.compile(r"\bI\d+\b")
_KEY_AND_TEXT = re.compile(r"""['"](\w+)['"]: ?(['"])(.*?)\2""")

# What `textwake fetch` writes beside its works, and the field that it adds to each.
FETCH_RECORD = "textwake-fetch.json"
FETCHED_DATE = "fetched_date"
# The fields that `from_json` reads in today's schema. A fetch asks for no others.
JSON_FIELDS = (
    "id", "doi", "ids", "title", "publication_year", "publication_date", "type", "authorships",
    "primary_location", "biblio", "keywords", "cited_by_count", "counts_by_year",
    "referenced_works", "abstract_inverted_index", "updated_date",
)  # fmt: skip

COLUMNS = {
    "id": "id idsopenalex workid openalexid",
    "doi": "doi idsdoi",
    "pmid": "idspmid pmid",
    "title": "title displayname",
    "text": "abstract",
    "index": "abstractinvertedindex",
    "year": "publicationyear year",
    "date": "publicationdate date",
    "authors": "authorshipsauthordisplayname authorshipsrawauthorname authornames author authors",
    "author_ids": "authorshipsauthorid authorids",
    "orcids": "authorshipsauthororcid authororcids orcid",
    "institutions": "authorshipsinstitutionsdisplayname authorinstitutionnames institution",
    "institution_objects": "authorshipsinstitutions",
    "countries": "authorshipscountries authorshipsinstitutionscountrycode country",
    "venue": "primarylocationsourcedisplayname primarylocationdisplayname hostvenuedisplayname"
    " source",
    "volume": "bibliovolume",
    "first_page": "bibliofirstpage",
    "keywords": "keywordsdisplayname keyword",
    "document_type": "type",
    "citation_count": "citedbycount citationcount",
    "refs": "referencedworks",
    "counted_years": "countsbyyearyear",
    "counts": "countsbyyearcitedbycount",
    "updated": "updateddate",
    "last_page": "bibliolastpage",
    "issn": "primarylocationsourceissnl",
    "is_corresponding": "authorshipsiscorresponding",
    "subject_categories": "primarytopicsubfielddisplayname",
    "funders": "fundersdisplayname grantsfunderdisplayname funder",
    "language": "language",
}


def is_work(item: Node) -> bool:
    return "openalex.org/w" in (item["id"].text or "").lower() or item.has(
        "abstract_inverted_index"
    )


def is_fetch_record(file: File) -> bool:
    return file.name.rpartition("/")[2] == FETCH_RECORD


def say_if_partly_fetched(file: File) -> None:
    try:
        record = Node(json.loads(file.text()))
    except (ValueError, RecursionError):
        record = Node({})
    if record["is_complete"].value is True:
        return
    folder = file.name.rpartition("/")[0] or "This folder"
    n_works, n_matching = count(record["n_works"].text), count(record["n_matching"].text)
    extent = f", with {n_works or 0:,} of {n_matching:,} works" if n_matching else ""
    messages.say(
        f"{folder} is only partly fetched{extent}, and they are no fair sample: "
        "run the same textwake fetch again to finish it."
    )


def from_json(work: Node) -> Draft:
    authorships = list(work["authorships"])
    institutions = [place for authorship in authorships for place in authorship["institutions"]]
    codes = [code for authorship in authorships for code in authorship["countries"].texts]
    codes += [place["country_code"].text or "" for place in institutions]
    record = Draft(
        doi=work["doi"].text,
        outside_ids=identifiers.outside_ids(
            openalex=work["id"].text, pmid=work["ids"]["pmid"].text
        ),
        title=work["title"].text or work["display_name"].text,
        text=work["abstract"].text or _abstract(work["abstract_inverted_index"].value),
        year=work["publication_year"].text,
        date=unpadded(_day(work["publication_date"])),
        authors=[
            _person(
                entry["author"]["display_name"].text or entry["raw_author_name"].text or "",
                entry["author"]["id"].text,
                entry["author"]["orcid"].text,
            )
            for entry in authorships
        ],
        venue=work["primary_location"]["source"]["display_name"].text
        or work["primary_location"]["raw_source_name"].text
        or work["host_venue"]["display_name"].text,
        volume=work["biblio"]["volume"].text,
        first_page=imprints.page_range(
            work["biblio"]["first_page"].text, work["biblio"]["last_page"].text
        ),
        affiliations=distinct(place["display_name"].text for place in institutions),
        countries=distinct(map(places.country, codes)),
        index_keywords=distinct(
            k["display_name"].text or k["keyword"].text for k in work["keywords"]
        ),
        document_type=work["type"].text,
        citation_count=count(work["cited_by_count"].text),
        refs=_references(work["referenced_works"].texts),
        institutions=[
            _institution(
                place["display_name"].text or "",
                place["country_code"].text,
                place["id"].text,
                place["lineage"].texts,
            )
            for place in institutions
        ],
        issn=work["primary_location"]["source"]["issn_l"].text,
        corresponding_country=_corresponding_country(authorships),
        subject_categories=work["primary_topic"]["subfield"]["display_name"].texts,
        funders=distinct(
            [funder["display_name"].text for funder in work["funders"]]
            + [grant["funder_display_name"].text for grant in work["grants"]]
        ),
        language=work["language"].text,
    )
    if work.has("counts_by_year"):
        counts = [(row["year"].text, row["cited_by_count"].text) for row in work["counts_by_year"]]
        _add_counts(record, counts, work[FETCHED_DATE].text or _day(work["updated_date"]))
    return record


def _institution(name: str, code: str | None, link: str | None, lineage: list[str]) -> Institution:
    own, *line = (_INSTITUTION_ID.search(id or "") for id in (link, *lineage))
    return Institution(
        name,
        places.country(code or ""),
        source_id=own and f"openalex:{own[0]}",
        ancestor_ids=" ".join(f"openalex:{id[0]}" for id in line if id) or None,
        is_unified=bool(own),
    )


def _printed_institutions(written: str) -> list[Institution]:
    """A table's cell has them as Python or JSON prints objects."""
    found = []
    for printed in re.findall(r"\{[^{}]*\}", written):
        values = {key: value for key, _, value in _KEY_AND_TEXT.findall(printed)}
        lineage = _INSTITUTION_ID.findall(printed.partition("lineage")[2])
        name, code = values.get("display_name", ""), values.get("country_code")
        found.append(_institution(name, code, values.get("id"), lineage))
    return found


def _corresponding_country(authorships: list[Node]) -> str | None:
    for entry in authorships:
        codes = entry["countries"].texts + [p["country_code"].text for p in entry["institutions"]]
        if entry["is_corresponding"].value is True and any(codes):
            return places.country(next(filter(None, codes)))
    return None


def _day(date: Node) -> str | None:
    """Text in JSON, but a date or a timestamp in Parquet."""
    return str(date.value)[:10] if isinstance(date.value, datetime.date) else date.text


def from_row(row: Fields) -> Draft:
    get = row.get
    names = get("authors", "").split("|")

    def per_author(field: str) -> list[str]:
        values = get(field, "").split("|")
        return values if len(values) == len(names) else [""] * len(names)

    institutions = _printed_institutions(get("institution_objects", ""))
    marked = zip(per_author("is_corresponding"), per_author("countries"), strict=True)
    corresponding = (places.country(code) for mark, code in marked if mark.lower() == "true")
    record = Draft(
        doi=get("doi"),
        outside_ids=identifiers.outside_ids(openalex=get("id"), pmid=get("pmid")),
        title=get("title"),
        text=get("text") or _abstract(get("index")),
        year=get("year"),
        date=unpadded(get("date")),
        authors=list(map(_person, names, per_author("author_ids"), per_author("orcids"))),
        venue=get("venue"),
        volume=get("volume"),
        first_page=imprints.page_range(get("first_page"), get("last_page")),
        affiliations=distinct(
            split(get("institutions"), "|") + [place.name for place in institutions]
        ),
        countries=distinct(map(places.country, split(get("countries"), "|"))),
        index_keywords=split(get("keywords"), "|"),
        document_type=get("document_type"),
        citation_count=count(get("citation_count")),
        refs=_references(re.findall(r"\bW\d+", get("refs", ""), re.I)),
        institutions=institutions,
        issn=get("issn"),
        corresponding_country=next(filter(None, corresponding), None),
        subject_categories=split(get("subject_categories"), "|"),
        funders=distinct(split(get("funders"), "|")),
        language=get("language"),
    )
    if "counted_years" in row:
        counts = zip(split(row["counted_years"], "|"), split(get("counts"), "|"), strict=False)
        _add_counts(record, counts, get("updated"))
    return record


def _person(name: str, link: str | None, orcid: str | None) -> Person:
    number = re.search(r"\bA\d+$", (link or "").upper())
    # These two stand for authors whom OpenAlex could not identify, or has deleted.
    is_somebody = number and number[0] not in ("A9999999999", "A5317838346")
    source_id = f"openalex:{number[0]}" if number and is_somebody else None
    return Person("" if name == "None" else name, identifiers.orcid(orcid), source_id)


def _references(links: Iterable[str]) -> list[str]:
    return distinct(identifiers.outside_id("openalex", link) for link in links)


def _abstract(index: object) -> str | None:
    """Abstracts are published only as each word's positions."""
    if isinstance(index, str) and index.startswith("{"):
        try:
            index = json.loads(index)
        except (ValueError, RecursionError):
            return None
    if not isinstance(index, dict):
        return None
    words = {
        position: word
        for word, positions in index.items()
        if isinstance(positions, list)
        for position in positions
        if isinstance(position, int | float | str)
    }
    in_order = sorted(words, key=lambda p: p if isinstance(p, int) else count(p) or 0)
    return " ".join(map(words.__getitem__, in_order))


def _add_counts(
    record: Draft, counts: Iterable[tuple[str | None, str | None]], updated: str | None
) -> None:
    numbers = [(count(year), count(citations)) for year, citations in counts]
    record.yearly_citations = [
        (year, n) for year, n in numbers if year and n and 1000 < year < 2200
    ]
    years = [year for year, _ in record.yearly_citations]
    record.first_counted_year = min([FIRST_COUNTED_YEAR, *years])
    stamp = re.search(r"(?<!\d)20\d\d", updated or "")
    record.last_counted_year = int(stamp[0]) if stamp else None


def with_coverage(records: Iterable[Draft]) -> Iterator[Draft]:
    """Works saved together were counted together, up to the latest year that they show.

    A work's own `updated_date` is only when it last changed, which may be years earlier.
    """
    latest = 0
    for batch in in_batches(records):
        counted = [record for record in batch if record.first_counted_year]
        latest = max(latest, _latest_year(counted))
        for record in counted:
            record.last_counted_year = latest or None
        yield from batch


def _latest_year(records: list[Draft]) -> int:
    series = [record.yearly_citations for record in records if record.yearly_citations]
    n_cited = Counter(year for counts in series for year, _ in counts)
    years = [year for year, n in n_cited.items() if n >= _SHARE_CITED * len(series)]
    updates = [record.last_counted_year or 0 for record in records]
    return max(years + updates, default=0)
