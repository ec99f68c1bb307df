"""Every format gives back what was written in it, and fails plainly when it is damaged."""

import gzip
import random
from contextlib import suppress

import pytest

from tests.reading import names, read, read_sources, save
from tests.writers import PAPERS, WRITERS, Paper
from textwake.errors import TextwakeError

TEXT_FORMATS = [name for name, write in WRITERS.items() if isinstance(write(PAPERS), str)]
WORDS = 'moss bell naïve 潮汐 прилив it\'s x<y R&D 5% (so) a,b c;d "q" C++ co-op e.g. 1,5 a=b @x'


def assert_reads_back(records, papers):
    assert [
        (r["title"], r["text"], r["year"], names(r), r["doi"], r["problem"]) for r in records
    ] == [(p.title, p.text, p.year, p.names("|").split("|"), p.doi.lower(), None) for p in papers]
    assert [record["position"] for record in records] == list(range(1, len(papers) + 1))


@pytest.mark.parametrize("format", WRITERS)
def test_random_records_read_back_whatever_the_extension(format, tmp_path):
    draw = random.Random(format)

    def words(n):
        return " ".join(draw.choices(WORDS.split(), k=n))

    papers = PAPERS + [
        Paper(n, words(4), words(30), draw.randint(1900, 2025), draw.choice(PAPERS).authors)
        for n in range(4, 60)
    ]
    [(source, records)] = read_sources(save(tmp_path / "export.txt", WRITERS[format](papers)))
    assert source.format == format
    assert_reads_back(records, papers)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_another_encoding_changes_nothing(format, encoding, tmp_path):
    text = WRITERS[format](PAPERS).lstrip("\ufeff")
    assert_reads_back(read(save(tmp_path / "a.gz", gzip.compress(text.encode(encoding)))), PAPERS)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_files_joined_end_to_end_lose_nothing(format, tmp_path):
    if format in ("PubMed XML", "Dimensions CSV"):
        pytest.skip("what stands above the records cannot be repeated")
    text = WRITERS[format](PAPERS[:2]) + "\n" + WRITERS[format](PAPERS[2:])
    assert_reads_back(read(save(tmp_path / "joined", text)), PAPERS)


@pytest.mark.parametrize("format", WRITERS)
def test_a_mutated_file_gives_records_or_a_clear_error(format, tmp_path):
    written = WRITERS[format](PAPERS)
    whole = written if isinstance(written, bytes) else written.encode()
    draw = random.Random(format)
    for _ in range(12):
        at = draw.randrange(len(whole))
        noise = bytes(draw.choices(b'"{}[]<>,;\t\n\\\0\xff 0a', k=draw.randint(0, 3)))
        rest = draw.choice([b"", whole[at + 1 :], whole[at + 40 :]])
        with suppress(TextwakeError):
            records = read(save(tmp_path / "mutated", whole[:at] + noise + rest))
            assert [record["position"] for record in records] == list(range(1, len(records) + 1))


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_file_cut_short_is_never_passed_in_silence(format, tmp_path):
    text = WRITERS[format](PAPERS)
    cut = text.index("frost") if format != "PubMed MEDLINE" else text.rindex("DP  -")
    try:
        *whole, last = read(save(tmp_path / "cut", text[:cut]))
    except TextwakeError as error:
        assert "cut short" in str(error)
    else:
        assert_reads_back(whole, PAPERS[:2])
        assert last["problem"]
