import datetime

import pytest

from tests.literal_records import column, emptied, load, load_sources, rows, source
from textwake.errors import TextwakeError

TITLE = "Coral growth on a warming reef"
PAPER = {"title": TITLE, "year": 2010, "authors": ["Clay, Ada"]}
PREPRINT = PAPER | {"year": 2008, "doi": "10.48550/arxiv.1", "is_preprint": True}
REPORT_ROW = {"title": TITLE, "year": 2010, "first_counted_year": 2000, "last_counted_year": 2012}
BY_TITLE = "title, year and author"


@pytest.fixture
def con():
    return emptied()


def paper(**fields):
    return PAPER | fields


CASES = {
    "a DOI": ("doi", paper(doi="10.1/a"), {"doi": "10.1/a", "title": "Another spelling"}),
    "an outside id": ("outside id", paper(outside_ids=["pmid:1"]), {"outside_ids": ["pmid:1"]}),
    "a title in another style": (
        BY_TITLE,
        paper(doi="10.1/a"),
        paper(title="CÓRAL-GROWTH ON A WARMING REEF *", authors=["Clay A."]),
    ),
    "a translated title": (BY_TITLE, paper(), paper(title=f"{TITLE} [Croissance du corail chaud]")),
    "two DOIs": (None, paper(doi="10.1/a"), paper(doi="10.1/b")),
    "another year": (None, paper(), paper(year=2011)),
    "another author": (None, paper(), paper(authors=["Roth, Una"])),
    "another page": (None, paper(first_page="1"), paper(first_page="90")),
    "no years": (None, paper(year=None, text="a"), paper(year=None, text="b")),
    "no authors": (None, paper(authors=[], text="a"), paper(authors=[], text="b")),
    "no titles": (None, paper(title=None, text="a"), paper(title=None, text="b")),
    "a kind of item": (None, *[paper(title="Letter to the editor")] * 2),
    "a short title": (None, paper(title="Topology", text="a"), paper(title="Topology", text="b")),
    "a short title on one page": (
        BY_TITLE,
        *(paper(title="Topology", volume="3", first_page="7", text=text) for text in "ab"),
    ),
    "a preprint": ("preprint", PREPRINT, paper(doi="10.1/a")),
    "abstracts printed together": (
        None,
        paper(doi="10.1/a", outside_ids=["pmid:1", "wos:1"]),
        paper(doi="10.1/a", outside_ids=["pmid:1", "wos:2"], title="Twins with acne"),
    ),
    "a row of a report": ("title and year", paper(doi="10.1/a"), REPORT_ROW),
    "equal rows": ("same content", paper(text="a"), paper(text="a")),
    "the user's ids": (None, paper(id="1", doi="10.1/a"), paper(id="2", doi="10.1/a")),
}


@pytest.mark.parametrize("case", CASES)
def test_what_merges(con, case):
    reason, *records = CASES[case]
    load(con, records)
    assert column(con, "select merged_by from wake.records") == [reason, reason]
    assert len(set(column(con, "select doc_id from wake.documents"))) == (1 if reason else 2)


def test_a_record_with_no_doi_does_not_bridge_two_dois(con):
    load(con, [paper(doi="10.1/a"), paper(), paper(doi="10.1/b")])
    assert column(con, "select doc_id from wake.documents order by 1") == ["10.1/a", "10.1/b"]


def test_a_report_row_that_fits_two_documents_stays_apart(con):
    load(con, [paper(doi="10.1/a"), paper(doi="10.1/b"), REPORT_ROW])
    assert column(con, "select count(*) from wake.documents") == [3]


def test_one_writer_may_use_one_heading_many_times(con):
    load(con, [paper(text="Monday"), paper(text="Tuesday")], is_plain=True)
    assert column(con, "select count(*) from wake.documents") == [2]


def test_the_document_takes_the_best_of_each_field(con):
    article = paper(
        doi="10.1/a", venue="Reefs", citation_count=7, text="Short.", countries=["Peru"]
    )
    indexed = article | {
        "title": TITLE.upper(), "venue": "REEFS", "citation_count": 9, "text": "Rather longer.",
        "countries": ["Chile"], "outside_ids": ["wos:1"],
    }  # fmt: skip
    load(
        con,
        [indexed, PREPRINT | {"month": 3, "day": 4, "text": "A draft, longest of all."}, article],
    )
    assert rows(
        con,
        """select doc_id, title, text, venue, citation_count, countries, date, period,
                  publication_year from wake.documents""",
    ) == [
        (
            "10.1/a", TITLE, "Rather longer.", "Reefs", 9, ["Chile", "Peru"],
            datetime.date(2008, 3, 4), "2008", 2010,
        )
    ]  # fmt: skip
    aliases = column(con, "select alias from wake.document_aliases order by 1")
    assert aliases == ["10.1/a", "10.48550/arxiv.1", "wos:1"]


def test_an_export_enriches_the_users_own_row(con):
    own = source("own", [{"id": "p1", "doi": "10.1/a", "title": "Ours", "year": 2010}], True)
    load_sources(con, own, source("export", [paper(doi="10.1/a", text="Words")]))
    assert rows(con, "select doc_id, title, text from wake.documents") == [("p1", "Ours", "Words")]


def test_every_id_ever_issued_still_resolves(con):
    issued = []
    for name, record in [
        ("a", paper(text="Words")),
        ("a", paper(text="Corrected words")),
        ("a", paper(text="Corrected words", outside_ids=["wos:1"])),
        ("b", paper(doi="10.1/a")),
        ("b", paper(doi="10.1/corrected")),
    ]:
        load(con, [record], name)
        issued += column(con, "select doc_id from wake.documents")
    assert len(set(issued)) == 5
    aliases = dict(rows(con, "from wake.document_aliases"))
    assert {aliases.get(doc_id) for doc_id in issued} == {"10.1/corrected"}


def test_one_id_with_two_contents_is_refused_and_nothing_changes(con):
    load(con, [paper(id="1", text="One")], "first", is_plain=True)
    with pytest.raises(TextwakeError, match=r"'1' .* first and second.*--id-prefix"):
        load(con, [paper(id="1", text="Two")], "second", is_plain=True)
    with pytest.raises(TextwakeError, match=r"Records 1 and 2 of third.*--id-column"):
        load(con, [paper(id="2", text="One"), paper(id="2", text="Two")], "third", is_plain=True)
    assert rows(con, "select source, text from wake.records") == [("first", "One")]
