"""What the specifications of BibTeX, RIS and the other tagged formats allow."""

import json

import pytest

from tests.reading import date, names, read, save
from tests.test_read_services import article, pubmed


@pytest.fixture
def records(tmp_path):
    return lambda text: read(save(tmp_path / "export.txt", text))


def ris(*lines):
    fields = "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines)
    return f"TY  - JOUR\nTI  - Eels\n{fields}ER  - \n"


def wos(*lines, origin="Clarivate"):
    return "\n".join([f"FN {origin}", "VR 1.0", "PT J", *lines, "ER", ""])


def test_bibtex_inherits_from_entries_before_and_after(records):
    chapter, book, dated = records(
        "@xdata{press, date={1998-06}}\n"
        "@incollection{c, title={Elvers}, crossref={BOOK}}\n"
        "@book{book, title={Eels}, doi={10.5555/eels}, abstract={All of them.}, xdata={press}}\n"
        "@incollection{d, title={Weirs}, year=2001, crossref={book}}\n"
    )
    assert (date(chapter), chapter["venue"]) == ((1998, 6, None), "Eels")
    assert (chapter["title"], chapter["doi"], chapter["text"]) == ("Elvers", None, None)
    assert (book["year"], book["venue"]) == (1998, None)
    assert date(dated) == (2001, None, None)


def test_bibtex_entries_may_name_each_other(records):
    both = records("@misc{a, title={A}, crossref={b}}\n@misc{b, year=1990, crossref={a}}\n")
    assert [record["year"] for record in both] == [1990, 1990]


def test_bibtex_comments_are_not_read(records):
    [record] = records(
        "@article{kept,\n % year = {1900},\n % check this\n title={Eels}, year=1990,\n"
        " abstract={Some 40\n % of them swam.}}\n"
        "% @article{out, title={Cod}, year=1991}\n"
        "@Comment{\n@article{too, title={Ling}, year=1992}\n}\n"
    )
    assert (record["title"], record["year"]) == ("Eels", 1990)
    assert record["text"] == "Some 40 % of them swam."


def test_biblatex_titles_dates_and_names(records):
    [record] = records(
        "@article{a, title={Sea\\hyphen eels, 1890--1900}, subtitle={The ``silver'' stage of~life},"
        " date={2003-05-06/2004-01-02}, eid={e77}, eprint={123}, eprinttype={pubmed},"
        " author={given=Piet, family=Aal, prefix=van der and Finn, Jr., Huck and"
        r" Gu{\dh}r{\'u}n {\TH}orn}}"
    )
    assert record["title"] == "Sea-eels, 1890–1900: The “silver” stage of life"
    assert names(record) == ["van der Aal, Piet", "Finn, Huck, Jr.", "Guðrún Þorn"]
    assert (date(record), record["outside_ids"]) == ((2003, 5, 6), ["pmid:123"])


@pytest.mark.parametrize(
    ("lines", "authors"),
    [
        (["A1 Aal, P", "AU Finn, H", "A1 Ling, C"], ["Aal, P", "Finn, H", "Ling, C"]),
        (["AU Aal, P", "A1 Aal, P", "A2 Editor, E"], ["Aal, P"]),
        (["AU Li, Y", "AU Li, Y"], ["Li, Y", "Li, Y"]),
        (["AU 周江;吴河；郑湖;"], ["周江", "吴河", "郑湖"]),
        (["AU M&uuml;ller, A"], ["Müller, A"]),
    ],
)
def test_ris_authors(records, lines, authors):
    assert names(records(ris(*lines))[0]) == authors


def test_cochrane_ris(records):
    lines = ["AN CN-001", "JA https://trials.example/show?id=4", "C3 PUBMED 55,EMBASE 66"]
    written = ris(*lines, "KW *eel", "KW Rivers [*analysis, supply]").replace("  - ", "  -  ")
    [record] = records(f"Record #1 of 1\nProvider: A publisher\n\n{written}")
    assert (record["venue"], record["outside_ids"]) == ("trials.example", ["pmid:55"])
    assert record["keywords"] == ["eel", "Rivers"]


def test_ebsco_ris(records):
    note = (
        "N1 Accession Number: 9; Aal, Piet 1; Affiliations: 1: Weir University, Delft, Netherlands;"
        " 2: Sound College, Bergen, Norway; Issue Info: May2001"
    )
    lines = ["T2 Anguilles", "JF Fish", "AB Eels swim.", "AB Elles nagent.", note]
    [record] = records(ris(*lines, "DP EBSCOhost"))
    assert (record["text"], record["venue"]) == ("Eels swim.", "Fish")
    assert record["affiliations"] == ["Weir University", "Sound College"]
    assert record["countries"] == ["Netherlands", "Norway"]
    assert records(ris(*lines))[0]["text"] == "Eels swim. Elles nagent."


@pytest.mark.parametrize(
    "lines",
    [
        ["DB Embase", "DB Medline", "AN 2000123", "C5 55"],
        ["AN pub.1", "U1 55 [PMID]", "U1 PMC9 [PMCID]"],
        ["DB PubMed", "AN 55"],
        ["DB Ovid MEDLINE(R)", "L2 http://ovidsp.ovid.com/ovidweb.cgi?D=med9&AN=55"],
    ],
)
def test_ris_pmids(records, lines):
    ids = records(ris(*lines))[0]["outside_ids"]
    assert [found for found in ids if found.startswith("pmid")] == ["pmid:55"]


@pytest.mark.parametrize(
    "written",
    [
        ris("C7 e77"),
        wos("TI Eels", "AR e77"),
        "@article{a, title={Eels}, art_number={e77}}",
        "Title,Year,Source title,Art. No.,Page start,EID\nEels,2001,Fish,e77,,2-s2.0-1\n",
        "PMID- 7\nTI  - Eels\nDP  - 2001\nLID - 10.5555/1 [doi]\nLID - e77 [pii]\n",
        pubmed(article("<ELocationID EIdType='pii'>e77</ELocationID>")),
        json.dumps({"DOI": "10.5555/1", "title": ["Eels"], "article-number": "e77"}),
    ],
)
def test_an_article_number_stands_for_a_missing_page(records, written):
    assert records(written)[0]["first_page"] == "e77"


def test_web_of_science_groups_follow_the_persons(records):
    [record] = records(wos("AU Aal, P", "CA Eel Watch Grp", "   Weir Consortium", "TI Eels"))
    assert names(record) == ["Aal, P", "Eel Watch Grp", "Weir Consortium"]
    assert [author["is_group"] for author in record["authors"]] == [False, True, True]


@pytest.mark.parametrize(
    ("lines", "day"),
    [
        (["EA OCT", "EY 2018"], (2018, 10, None)),
        (["EY 2018"], (2018, None, None)),
        (["EA OCT", "EY 2018", "PY 2019"], (2019, None, None)),
    ],
)
def test_web_of_science_early_access(records, lines, day):
    assert date(records(wos("TI Eels", *lines))[0]) == day


def test_regional_indexes_give_their_own_language_where_english_is_missing(records):
    [record] = records(wos("X1 Las anguilas", "   del sur", "AB Eels swim.", "X4 Nadan.", "X5 río"))
    assert (record["title"], record["text"]) == ("Las anguilas del sur", "Eels swim.")
    assert record["keywords"] == ["río"]


def test_openalex_text_is_not_read_as_web_of_science(records):
    lines = [
        "AU Piet Aal\n   Huck Finn",
        "TI Eels",
        "C3 Weir University, NL; Sound College, CA",
        "OI Piet Aal/0000-0002-1111-222X, Huck Finn/0000-0002-1111-3333",
        "CT 12",
    ]
    [record] = records(wos(*lines, origin="OpenAlex"))
    assert (record["citation_count"], record["countries"]) == (12, ["Netherlands", "Canada"])
    assert record["affiliations"] == ["Weir University", "Sound College"]
    assert [author["orcid"][-4:] for author in record["authors"]] == ["222X", "3333"]
    assert records(wos(*lines))[0]["citation_count"] is None  # there CT is a conference


def test_ris_with_a_long_dash(records):
    assert records(ris("AB Eels swim.").replace("AB  -", "AB  –"))[0]["text"] == "Eels swim."


def test_web_of_science_outside_the_core_collection(records):
    lines = ["TI Eels", "AU Aal, Piet; Finn, Huck", "PS 12-19"]
    address = "C1 Aal, Piet; Weir Univ, Delft,\n   Netherlands."
    [record] = records(wos(*lines, address, "UT ZOOREC:ZOOR100"))
    assert (names(record), record["first_page"]) == (["Aal, Piet", "Finn, Huck"], "12")
    assert (record["affiliations"], record["countries"]) == (["Weir Univ"], ["Netherlands"])
    assert "pmid:55" in records(wos(*lines, "UT MEDLINE:55"))[0]["outside_ids"]


def test_a_publishers_town_is_no_institution(records):
    [record] = records(ris("AD Leiden", "M1 Weir University, Bergen, Norway."))
    assert (record["affiliations"], record["countries"]) == (["Weir University"], ["Norway"])


def test_medline_id_without_a_space(records):
    entry = "\nTI  - Eels\nDP  - 2001\n\n"
    both = records(f"PMID- 7{entry}PMID-8{entry}")
    assert [record["outside_ids"] for record in both] == [["pmid:7"], ["pmid:8"]]


def test_a_doi_ends_a_scopus_reference_that_has_no_year(records):
    [record] = records(ris("N1 References: Eels; a life (doi:10.5555/1); Cod, doi:10.5555/2"))
    assert record["refs"] == ["Eels; a life (doi:10.5555/1)", "Cod, doi:10.5555/2"]
