"""Semantic Scholar's papers, from its Graph API."""

from textwake.loader.readers import identifiers
from textwake.loader.readers.draft import Draft, Person, count, unpadded
from textwake.loader.readers.nested import Node


def is_paper(item: Node) -> bool:
    return bool(identifiers.outside_id("s2", item["paperId"].text)) or item.has("externalIds")


def draft(paper: Node) -> Draft:
    ids, journal = paper["externalIds"], paper["journal"]
    return Draft(
        doi=ids["DOI"].text or paper["doi"].text,
        outside_ids=identifiers.outside_ids(
            s2=paper["paperId"].text,
            pmid=ids["PubMed"].text,
            arxiv=ids["ArXiv"].text or paper["arxivId"].text,
        ),
        title=paper["title"].text,
        text=paper["abstract"].text,
        year=paper["year"].text,
        date=unpadded(paper["publicationDate"].text),
        authors=[_person(author) for author in paper["authors"]],
        venue=paper["venue"].text or journal["name"].text,
        volume=journal["volume"].text,
        first_page=journal["pages"].text,
        keywords=paper["fieldsOfStudy"].texts,
        document_type=paper["publicationTypes"].text,
        citation_count=count(paper["citationCount"].text),
        refs=list(filter(None, map(_reference, paper["references"]))),
    )


def _person(author: Node) -> Person:
    # Its author ids split one person too often to be trusted over the name.
    orcid = identifiers.orcid(author["externalIds"]["ORCID"].text)
    return Person(author["name"].text or author.text or "", orcid)


def _reference(cited: Node) -> str | None:
    if doi := identifiers.doi(cited["externalIds"]["DOI"].text or cited["doi"].text):
        return f"doi:{doi}"
    return identifiers.outside_id("s2", cited["paperId"].text) or cited["title"].text
