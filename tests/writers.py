"""Write made-up papers as each source would export them."""

import csv
import io
import json
from dataclasses import dataclass
from xml.sax.saxutils import escape

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq


@dataclass
class Paper:
    number: int
    title: str
    text: str
    year: int
    authors: list  # of (family, given)

    @property
    def doi(self):
        return f"10.5555/Made.Up.{self.number}"

    def names(self, separator, form="{}, {}"):
        return separator.join(form.format(*author) for author in self.authors)


PAPERS = [
    Paper(1, "Tides of Ærø, revisited", 'We show that a < b; C++ is "fast" & 5% safe.', 1998,
          [("Núñez", "José"), ("van der Berg", "Anna")]),
    Paper(2, "On moss", "Moss grows on stones, and on trees, in the north.", 2004, [("Li", "Wei")]),
    Paper(3, "Why bells crack", "Bronze bells crack in frost.", 2011, [("O'Hara", "Maeve")]),
]  # fmt: skip


def delimited(rows, delimiter=",", above=""):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return above + out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [list(rows[0]), *(list(row.values()) for row in rows)]:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO())
    return out.getvalue()


def json_lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


def rows(papers, columns, authors=("; ", "{}, {}"), **others):
    """`columns` names the title, text, year, authors and DOI. Others are formatted by number."""
    return [
        dict(
            zip(
                columns.split(","), (p.title, p.text, p.year, p.names(*authors), p.doi), strict=True
            )
        )
        | {name: value.format(p.number) for name, value in others.items()}
        for p in papers
    ]


def plain(papers):
    return rows(papers, "title,abstract,year,authors,doi", id="p{}")


def wos_text(papers):
    records = (
        "PT J\nAF {}\nTI {}\nAB {}\nPY {}\nDI {}\nUT WOS:{:015}\nER\n\n".format(
            p.names("\n   "), p.title.replace(" ", "\n   ", 1), p.text, p.year, p.doi, p.number
        )
        for p in papers
    )
    return "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n" + "".join(records) + "EF"


def ris(papers):
    return "\ufeff" + "".join(
        "TY  - JOUR\r\n{}TI  - {}\r\nAB  - {}\r\nPY  - {}///\r\nDO  - {}\r\nER  - \r\n\r\n".format(
            p.names("", "AU  - {}, {}\r\n"), p.title, p.text, p.year, p.doi
        )
        for p in papers
    )


def bibtex(papers, key="paper{}"):
    def braced(text):
        return "{" + text.replace("&", r"\&").replace("%", r"\%").replace("ú", r"{\'u}") + "}"

    return "".join(
        f"@article{{{key.format(p.number)},\n author = {braced(p.names(' and '))},\n"
        f" title = {{{braced(p.title)}}},\n abstract = {braced(p.text)},\n"
        f' year = {p.year},\n doi = "{p.doi}",\n}}\n\n'
        for p in papers
    )


def medline(papers):
    return "".join(
        "PMID- {}\nDP  - {}\nTI  - {}\nAB  - {}\n{}AID - {} [doi]\n\n".format(
            p.number, p.year, p.title, p.text.replace(" ", " \n      ", 1),
            p.names("", "FAU - {0}, {1}\nAU  - {0} X\n"), p.doi,
        )
        for p in papers
    )  # fmt: skip


def pubmed_xml(papers):
    author = "<Author><LastName>{}</LastName><ForeName>{}</ForeName></Author>"
    articles = (
        f"<PubmedArticle><MedlineCitation><PMID>{p.number}</PMID><Article><Journal><JournalIssue>"
        f"<PubDate><Year>{p.year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle><i>{escape(p.title)}</i></ArticleTitle>"
        f"<Abstract><AbstractText>{escape(p.text)}</AbstractText></Abstract>"
        f"<AuthorList>{p.names('', author)}</AuthorList></Article></MedlineCitation><PubmedData>"
        f'<ArticleIdList><ArticleId IdType="doi">{p.doi}</ArticleId></ArticleIdList>'
        "</PubmedData></PubmedArticle>\n"
        for p in papers
    )
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{"".join(articles)}</PubmedArticleSet>'


def openalex_work(paper):
    index = {}
    for position, word in enumerate(paper.text.split()):
        index.setdefault(word, []).append(position)
    return {
        "id": f"https://openalex.org/W{paper.number}",
        "doi": f"https://doi.org/{paper.doi}",
        "display_name": paper.title,
        "publication_year": paper.year,
        "abstract_inverted_index": dict(sorted(index.items())),
        "authorships": [{"author": {"display_name": name}} for name in paper.names("|").split("|")],
    }


def csl_item(paper):
    return {
        "id": paper.number,
        "DOI": paper.doi,
        "title": paper.title,
        "abstract": paper.text,
        "issued": {"date-parts": [[str(paper.year)]]},
        "author": [{"family": family, "given": given} for family, given in paper.authors],
    }


def crossref_work(paper):
    abstract = f"<jats:title>Abstract</jats:title><jats:p>{escape(paper.text)}</jats:p>"
    return csl_item(paper) | {"title": [paper.title], "abstract": abstract, "reference-count": 0}


def semantic_scholar_paper(paper):
    return {
        "paperId": f"{paper.number:040x}",
        "externalIds": {"DOI": paper.doi},
        "title": paper.title,
        "abstract": paper.text,
        "year": paper.year,
        "authors": [{"name": name} for name in paper.names("|").split("|")],
    }


def arxiv_entry(paper):
    return {
        "id": f"0704.{paper.number:04}",
        "doi": paper.doi,
        "title": paper.title.replace(" ", "\n  ", 1),
        "abstract": "  " + paper.text.replace(" ", "\n", 1),
        "versions": [{"created": f"Mon, 2 Apr {paper.year} 19:18:42 GMT"}],
        "update_date": "2025-01-01",
        "authors_parsed": [[family, given, ""] for family, given in paper.authors],
    }


def scopus_rows(papers):
    columns = "Title,Abstract,Year,Author full names,DOI"
    return rows(papers, columns, ("; ", "{}, {} (7)"), Source="Scopus", EID="2-s2.0-{}")


# By the name that the loader gives the format.
WRITERS = {
    "CSV": lambda ps: delimited(plain(ps)),
    "TSV": lambda ps: delimited(plain(ps), "\t"),
    "JSON": lambda ps: json_lines(plain(ps)),
    "Parquet": lambda ps: parquet(plain(ps)),
    "Excel": lambda ps: workbook(papers=plain(ps)),
    "Scopus CSV": lambda ps: delimited(scopus_rows(ps)),
    "Web of Science text": wos_text,
    "Web of Science TSV": lambda ps: delimited(rows(ps, "TI,AB,PY,AU,DI", PT="J"), "\t"),
    "Web of Science Excel": lambda ps: workbook(
        savedrecs=rows(
            ps, "Article Title,Abstract,Publication Year,Authors,DOI", UT_Unique_WOS_ID="WOS:{:015}"
        )
    ),
    "OpenAlex CSV": lambda ps: delimited(
        rows(ps, "title,abstract,publication_year,authorships.author.display_name,doi", ("|",))
    ),
    "Dimensions CSV": lambda ps: delimited(
        rows(ps, "Title,Abstract,PubYear,Authors,DOI", Publication_ID="pub.{}"),
        above='"About the data: a notice, with commas."\n',
    ),
    "Lens CSV": lambda ps: delimited(
        rows(ps, "Title,Abstract,Publication Year,Author/s,DOI", Lens_ID="000-000-000-000-{:03}")
    ),
    "Zotero CSV": lambda ps: delimited(
        rows(ps, "Title,Abstract Note,Publication Year,Author,DOI", Key="K{}", Item_Type="book")
    ),
    "RIS": ris,
    "BibTeX": bibtex,
    "PubMed MEDLINE": medline,
    "PubMed XML": pubmed_xml,
    "OpenAlex JSON": lambda ps: json.dumps({"meta": {}, "results": [*map(openalex_work, ps)]}),
    "Crossref JSON": lambda ps: json.dumps({"message": {"items": [*map(crossref_work, ps)]}}),
    "CSL JSON": lambda ps: json.dumps([*map(csl_item, ps)], indent=1, ensure_ascii=False),
    "Semantic Scholar JSON": lambda ps: json.dumps({"data": [*map(semantic_scholar_paper, ps)]}),
    "arXiv JSON": lambda ps: json_lines(map(arxiv_entry, ps)),
}
