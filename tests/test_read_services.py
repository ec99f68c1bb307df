"""The XML and JSON of PubMed, OpenAlex and Crossref."""

import json

import pytest

from tests.reading import date, names, read, save


@pytest.fixture
def records(tmp_path):
    return lambda text: read(save(tmp_path / "export.txt", text))


def pubmed(*entries):
    return f"<PubmedArticleSet>{''.join(entries)}</PubmedArticleSet>"


def article(inner):
    citation = f"<MedlineCitation><PMID>7</PMID><Article>{inner}</Article></MedlineCitation>"
    return f"<PubmedArticle>{citation}</PubmedArticle>"


def work(number, updated, *years):
    counts = [{"year": year, "cited_by_count": 1} for year in years]
    return {
        "id": f"https://openalex.org/W{number}",
        "title": f"Eels {number}",
        "publication_year": 2014,
        "counts_by_year": counts,
        "updated_date": f"{updated}-02-03T00:00:00",
    }


def test_openalex_counts_run_to_the_latest_year_of_the_download(records):
    works = [work(1, 2021, 2022), work(2, 2019, 2016), work(3, 2021)]
    assert [record["last_counted_year"] for record in records(json.dumps(works))] == [2022] * 3


def test_one_citation_dated_ahead_adds_no_year_of_zeros(records):
    works = [work(n, 2021, 2021) for n in range(1, 40)] + [work(40, 2021, 2024)]
    assert {record["last_counted_year"] for record in records(json.dumps(works))} == {2021}


def test_openalex_venue_without_a_source(records):
    place = {"primary_location": {"source": None, "raw_source_name": "Eel Days"}}
    assert records(json.dumps([work(1, 2021) | place]))[0]["venue"] == "Eel Days"


def test_pubmed_placeholder_gives_way_to_the_original_title(records):
    titles = "<ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>Aale</VernacularTitle>"
    medline = "PMID- 7\nDP  - 1950\nTI  - [Not Available].\nTT  - Aale\n"
    assert records(pubmed(article(titles)))[0]["title"] == records(medline)[0]["title"] == "Aale"


def test_pubmed_chapters_have_their_own_date(records):
    [chapter] = records(
        pubmed(
            "<PubmedBookArticle><BookDocument><PMID>7</PMID><Book><BookTitle>Fish</BookTitle>"
            "<PubDate><Year>1995</Year></PubDate>"
            "<AuthorList Type='editors'><Author><LastName>Finn</LastName></Author></AuthorList>"
            "<AuthorList Type='authors'><Author><LastName>Aal</LastName></Author></AuthorList>"
            "</Book><ArticleTitle>Eels</ArticleTitle>"
            "<ContributionDate><Year>2011</Year><Month>9</Month></ContributionDate>"
            "</BookDocument></PubmedBookArticle>"
        )
    )
    assert (date(chapter), names(chapter)) == ((2011, 9, None), ["Aal"])
    assert date(records("PMID- 7\nDP  - 1995\nTI  - Eels\nCTDT- 20110908\n")[0]) == (2011, 9, 8)


def test_pubmed_deletions_are_read(records):
    deleted = records(pubmed("<DeleteCitation><PMID>8</PMID><PMID>9</PMID></DeleteCitation>"))
    assert [record["outside_ids"] for record in deleted] == [["pmid:8"], ["pmid:9"]]
    assert {record["document_type"] for record in deleted} == {"deleted citation"}


def test_crossref_dates_a_thesis_by_approval_and_nothing_by_registration(records):
    item = {"DOI": "10.5555/1", "title": ["Eels"], "created": {"date-parts": [[2020]]}}
    thesis = item | {"issued": {"date-parts": [[None]]}, "approved": {"date-parts": [[1987, 6]]}}
    assert [record["year"] for record in records(json.dumps([thesis, item]))] == [1987, None]


def test_null_in_a_batch_is_no_record(records):
    batch = [None, {"paperId": "c" * 40, "title": "Eels", "year": 2001}, None]
    assert [record["title"] for record in records(json.dumps(batch))] == ["Eels"]
