import gzip
import io
import json

import openpyxl
import pytest

from tests import writers
from tests.reading import names, read, save
from tests.test_read_folders import zipped
from tests.writers import WRITERS, Paper
from textwake.errors import TextwakeError
from textwake.loader import limits

STREAMED = ["CSV", "JSON", "Web of Science text", "RIS", "BibTeX", "PubMed XML", "Parquet"]


@pytest.mark.parametrize("format", STREAMED)
def test_a_book_by_thousands_of_authors_is_read(format, tmp_path):
    authors = [(f"Moss{n}", "Ada") for n in range(5000)]
    book = Paper(1, "A book", "Moss grows on stones. " * 50_000 + "End.", 2001, authors)
    [record] = read(save(tmp_path / "book", WRITERS[format]([book])))
    assert (record["text"], len(names(record))) == (book.text, 5000)


@pytest.mark.parametrize("format", STREAMED)
def test_a_record_past_the_limit_is_refused(format, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 1000)
    path = save(tmp_path / "book", WRITERS[format]([Paper(1, "A", "moss " * 300, 2001, [])]))
    with pytest.raises(TextwakeError, match="more than 1,000 characters"):
        read(path)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        '{"year": 2001, "text": "a", "b": ' + "[" * 200 + "]" * 200 + "}",
        "<PubmedArticleSet>" + "<a>" * 200,
    ],
    ids=range(3),
)
def test_deep_nesting_is_refused(text, tmp_path):
    with pytest.raises(TextwakeError, match="100 levels"):
        read(save(tmp_path / "deep", text))


def test_archives_may_not_expand_or_nest_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 10_000)
    bomb = b"year,text\n" + b" " * 1_000_000
    for packed in (gzip.compress(bomb), zipped({"a": bomb}), zipped({"a": gzip.compress(bomb)})):
        with pytest.raises(TextwakeError, match="expands"):
            read(save(tmp_path / "bomb", packed))
    packed = b"year,text\n2001,a\n"
    for _ in range(4):
        packed = zipped({"a": packed})
    with pytest.raises(TextwakeError, match="archives deep"):
        read(save(tmp_path / "nested", packed))


def test_one_far_cell_does_not_make_a_sheet_fill_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "year"
    book.save(out := io.BytesIO())
    with pytest.raises(TextwakeError, match="cells"):
        read(save(tmp_path / "a.xlsx", out.getvalue()))


def test_xml_entities_read_no_file(tmp_path):
    secret = save(tmp_path / "secret", "<!ENTITY x 'hidden'>")
    article = writers.pubmed_xml(writers.PAPERS).partition("\n")[2].replace("On moss", "&x;")
    for doctype in (f'[<!ENTITY x SYSTEM "{secret.as_uri()}">]', f'SYSTEM "{secret.as_uri()}"'):
        with pytest.raises(TextwakeError, match="entit"):
            read(save(tmp_path / "a.xml", f"<!DOCTYPE PubmedArticleSet {doctype}>{article}"))


def test_too_many_authors_are_refused(tmp_path):
    row = {"year": 2001, "text": "a", "authors": ["A B"] * (limits.AUTHORS + 1)}
    with pytest.raises(TextwakeError, match="authors"):
        read(save(tmp_path / "a.json", json.dumps(row)))


def test_bibtex_strings_cannot_double_without_end(tmp_path):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    text = '@string{s0 = "x"}\n' + strings + "@misc{a,\n title = s60, year = 2001}"
    assert len(read(save(tmp_path / "a.bib", text))[0]["title"]) == 10_000


def test_a_long_run_of_empty_lines_is_no_obstacle(tmp_path):
    """A pattern that went over the rest of them from each would take minutes."""
    export = "PT J\nTI Moss\nPY 2001\nER\n" + "\n" * 300_000
    assert [record["title"] for record in read(save(tmp_path / "a.txt", export))] == ["Moss"]


def test_what_is_unpacked_again_counts_once(tmp_path, monkeypatch):
    table = b"year,text\n2001," + b"a" * 900_000
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", len(table))
    assert len(read(save(tmp_path / "a.csv.gz", gzip.compress(table)))) == 1
