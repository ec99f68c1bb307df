"""Decide which records describe the same work.

SQL finds the few records that share an id or a title, and only those come here, in an order that
does not depend on the input's.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.errors import TextwakeError
from textwake.loader import names
from textwake.loader.collection import scratch
from textwake.loader.collection.scratch import SCRIPTS

# A title made of these words alone names a kind of item, not a work.
GENERIC_WORDS = frozenset(
    """a abstract abstracts acknowledgements acknowledgments addendum an and announcement
    announcements author authors board book books brief by case chair chairs chief comment
    commentary comments conclusion conclusions contents correction corrections correspondence
    corrigendum cover discussion editor editorial editorials editors errata erratum for foreword
    from front general guest in index information introduction introductory issue letter letters
    matter meeting memoriam message news note notes notice obituary of on our preface president
    program publisher reader readers received rejoinder remarks replies reply report response
    retraction review reviewers reviews s section special table the this title to untitled volume
    welcome""".split()  # noqa: SIM905
)
# Records beyond this many with one title and first author are a recurring column, not one work.
MOST_VERSIONS = 50
# A shorter title may be that of many works. Scripts without spaces say as much in eight characters.
TELLING_WORDS, TELLING_BYTES = 3, 24
# Two may be one person, misspelt. A title that more people use names a kind of item.
MOST_FIRST_AUTHORS = 2


@dataclass(slots=True, eq=False)
class Record:
    record_no: int
    ids: list[str]  # the best first
    own_id: str | None
    doi: str | None
    title: str | None  # its words, folded
    year: int | None
    first_author: str | None
    volume: str | None
    first_page: str | None
    text_digest: int | None
    content: int  # a checksum of title, text and time
    reuses_titles: bool  # its source's writers give one title to many works
    is_chapter: bool
    is_preprint: bool
    report: str | None  # for a row of yearly counts with no text, the kind of report it is from
    merged_by: str | None = None
    work: "Work" = field(init=False)

    def __post_init__(self) -> None:
        self.work = Work([self], self.own_id, None if self.is_preprint else self.doi)


@dataclass(slots=True, eq=False)
class Work:
    records: list[Record]
    own_id: str | None
    doi: str | None  # of the published version


def match_records(con: DuckDBPyConnection) -> None:
    """Fill `stored_matches` and `stored_aliases`."""
    records = [Record(*row) for row in SCRIPTS.run(con, "merge_candidates")]
    for same_id in _groups(records, lambda record: record.own_id):
        _refuse_clash(con, same_id)
    _merge_by_id(records)
    for same_title in _groups(records, lambda r: r.title and r.title.replace(" ", "")):
        _merge_by_title(same_title)
    merged = scratch.table(
        _matches(records), record_no=pa.int64(), doc_id=pa.string(), merged_by=pa.string()
    )
    with database.registered(con, "textwake_merged", merged):
        [(has_lost_ids,)] = SCRIPTS.run(con, "store_matches")
    if has_lost_ids:
        SCRIPTS.run(con, "follow_lost_ids")
    SCRIPTS.run(con, "store_aliases")


def _groups(
    records: Iterable[Record], key: Callable[[Record], Hashable | None]
) -> list[list[Record]]:
    """The records that share a key. A missing value is no key."""
    found = defaultdict(list)
    for record in records:
        found[key(record)].append(record)
    return [group for value, group in found.items() if value is not None and len(group) > 1]


def _refuse_clash(con: DuckDBPyConnection, same_id: list[Record]) -> None:
    other = next((r for r in same_id if r.content != same_id[0].content), None)
    if other is None:
        return
    (source_no, name, position), (other_no, other_name, other_position) = con.execute(
        """select source_no, name, position
           from wake.stored_records join wake.stored_sources using (source_no)
           where record_no in (?, ?) order by record_no""",
        [same_id[0].record_no, other.record_no],
    ).fetchall()
    if source_no == other_no:
        raise TextwakeError(
            f"Records {position} and {other_position} of {name} differ but have the same id "
            f"{other.own_id!r}: make the ids unique, or name another column with --id-column."
        )
    raise TextwakeError(
        f"The id {other.own_id!r} has different content in {name} and {other_name}: load one of "
        f"them with --id-prefix or, if one replaces the other, first run textwake remove on {name} "
        "(a table replaces one that was loaded under the same --name)."
    )


def _join(a: Record, b: Record, reason: str) -> bool:
    """Make one work of two, unless the user's ids or the published DOIs tell them apart."""
    if a.work is b.work:
        return True
    small, large = sorted((a.work, b.work), key=lambda work: len(work.records))
    if _differ(small.own_id, large.own_id) or (reason != "id" and _differ(small.doi, large.doi)):
        return False
    large.records += small.records
    large.own_id, large.doi = large.own_id or small.own_id, large.doi or small.doi
    for record in small.records:
        record.work = large
    a.merged_by, b.merged_by = a.merged_by or reason, b.merged_by or reason
    return True


def _differ(ours: str | None, theirs: str | None) -> bool:
    return bool(ours and theirs and ours != theirs)


def _merge_by_id(records: list[Record]) -> None:
    holders = defaultdict(list)
    for record in records:
        for shared in record.ids:
            holders[shared].append(record)
    groups = [(_kind_of_id(i, group), group) for i, group in holders.items() if len(group) > 1]
    order = ("id", "doi", "outside id", "same content")
    for reason, group in sorted(groups, key=lambda pair: order.index(pair[0])):
        apart: list[Record] = []
        # Those with titles go first, since they show whether the id is that of one work.
        for record in sorted(group, key=lambda record: record.title is None):
            fitting = [
                other
                for other in apart[:MOST_VERSIONS]
                if reason == "id" or not _printed_together(record, other, reason)
            ]
            is_ambiguous = record.title is None and len({other.work for other in fitting}) > 1
            if is_ambiguous or not any(_join(record, other, reason) for other in fitting):
                apart.append(record)


def _kind_of_id(shared: str, holders: list[Record]) -> str:
    if any(record.own_id == shared for record in holders):
        return "id"
    if holders[0].doi == shared:
        return "doi"
    return "same content" if shared.startswith("doc:") else "outside id"


def _printed_together(a: Record, b: Record, shared: str) -> bool:
    """Whether these are two works under one id, as a book's chapters or meeting abstracts are.

    No one difference shows that: a title may be translated, a name misread, a page provisional.
    """
    if not (a.title and b.title):
        return False
    ours, theirs = set(a.title.split()), set(b.title.split())
    is_unrelated = 2 * len(ours & theirs) <= min(len(ours), len(theirs))
    if is_unrelated and _listed_apart(a, b):
        return True
    if shared != "doi":
        return False
    other_title = is_unrelated or (a.is_chapter and b.is_chapter and ours != theirs)
    other_author = _differ(_surname(a), _surname(b))
    other_page = _other_number(a.first_page, b.first_page)
    has_texts = a.text_digest is not None and b.text_digest is not None
    on_one_page = a.first_page is not None and a.first_page == b.first_page
    other_text = has_texts and not _same_text(a, b) and not on_one_page
    if other_title:
        return other_author or other_page or other_text
    return other_author and other_page


def _listed_apart(a: Record, b: Record) -> bool:
    """Whether one index gives each an id of its own."""
    ours = {i.partition(":")[0] for i in set(a.ids) - set(b.ids)}
    theirs = {i.partition(":")[0] for i in set(b.ids) - set(a.ids)}
    return bool(ours & theirs)


def _other_number(ours: str | None, theirs: str | None) -> bool:
    return bool(ours and theirs and ours.isdigit() and theirs.isdigit() and ours != theirs)


def _merge_by_title(same_title: list[Record]) -> None:
    if all(record.work is same_title[0].work for record in same_title):
        return
    title = same_title[0].title or ""
    if GENERIC_WORDS.issuperset(title.split()):
        return
    has_few_words = len(title.split()) < TELLING_WORDS
    is_short = has_few_words and (title.isascii() or len(title.encode()) < TELLING_BYTES)
    first_authors = {_surname(record) for record in same_title} - {None}
    is_generic = is_short or len(first_authors) > MOST_FIRST_AUTHORS
    for same_author in _groups(same_title, _surname):
        if len(same_author) <= MOST_VERSIONS:
            for a, b in sorted(combinations(same_author, 2), key=_closeness):
                reason = _same_work(a, b)
                if reason and (not is_generic or _same_page(a, b) or _same_text(a, b)):
                    _join(a, b, reason)
    for same_year in _groups(same_title, lambda record: record.year):
        _merge_report_rows(same_year)


def _surname(record: Record) -> str | None:
    name = names.parse(record.first_author or "")
    return name.surname if name else None


def _same_page(a: Record, b: Record) -> bool:
    return bool(a.volume and a.first_page) and (a.volume, a.first_page) == (b.volume, b.first_page)


def _same_text(a: Record, b: Record) -> bool:
    return a.text_digest is not None and a.text_digest == b.text_digest


def _closeness(pair: tuple[Record, Record]) -> tuple[bool, bool, bool, int]:
    """Where a record could join either of two works, the better evidence goes first."""
    a, b = pair
    gap = abs((a.year or 0) - (b.year or 0))
    return a.is_preprint != b.is_preprint, not _same_page(a, b), not _same_text(a, b), gap


def _same_work(a: Record, b: Record) -> str | None:
    """Why two records with one title and first author are one work, if they are."""
    if a.reuses_titles and b.reuses_titles:
        return None
    if a.is_preprint != b.is_preprint:
        return "preprint"
    if _other_number(a.volume, b.volume) or _other_number(a.first_page, b.first_page):
        return None
    if a.year is None or a.year != b.year or _differ(a.doi, b.doi):
        return None
    return "title, year and author"


def _merge_report_rows(same_year: list[Record]) -> None:
    """A citation report may give only a title and a year: enough, if unique on both sides."""
    rows = [record for record in same_year if record.report]
    others = [record for record in same_year if not record.report]
    is_unique = len({record.work for record in others}) <= 1 and all(
        row.work is group[0].work for group in _groups(rows, lambda r: r.report) for row in group
    )
    if is_unique:
        for row in rows:
            anchor = (others or rows)[0]
            if not _differ(_surname(row), _surname(anchor)):
                _join(row, anchor, "title and year")


def _matches(records: list[Record]) -> Iterator[tuple[int, str, str | None]]:
    """Name each work by the user's id, else its DOI, else an outside id that no other work has."""
    works = [work.records for work in dict.fromkeys(record.work for record in records)]
    claims: dict[str, int] = defaultdict(int)
    for work in works:
        for claimed in {i for record in work for i in record.ids}:
            claims[claimed] += 1
    n_named: Counter[str] = Counter()
    for work in works:
        ranked = sorted(
            (i != record.own_id, record.is_preprint, i != record.doi, i.startswith("doc:"), i)
            for record in work
            for i in record.ids
        )
        free = (i for is_outside, *_, i in ranked if not is_outside or claims[i] == 1)
        doc_id = next(free, None) or _made_up_id(work)
        n_named[doc_id] += 1
        if n_named[doc_id] > 1:  # two chapters called "Introduction", with their book's DOI
            doc_id = f"{doc_id}-{n_named[doc_id]}"
        yield from ((record.record_no, doc_id, record.merged_by) for record in work)


def _made_up_id(work: list[Record]) -> str:
    described = sorted(repr((record.ids, record.title, record.content)) for record in work)
    return "doc:" + hashlib.sha256(repr(described).encode()).hexdigest()[:16]
