"""Other processes read a folder's exports, and a file that has not changed is not read again."""

import gzip
import os

import pytest

import textwake
from tests import writers
from tests.literal_records import emptied, rows
from tests.reading import save
from tests.test_read_folders import zipped
from tests.writers import PAPERS
from textwake.loader import prefetch, recognising
from textwake.loader.readers import finishing

DOWNLOADS = {
    "a.ris": writers.ris(PAPERS),
    "b.txt.gz": gzip.compress(writers.wos_text(PAPERS[:2]).encode()),
    "c.zip": zipped({"c.bib": writers.bibtex(PAPERS), "d.ris": writers.ris(PAPERS[1:])}),
    "own.csv": "id,year,text,weight\nx,2001,moss,3\nTotal,,,3\n",
    "short years.csv": "id,date,text\ny,24/03/02,fern\n",
    "cut.txt.gz": gzip.compress(writers.wos_text(PAPERS).encode() + b"\n" * 3_000_000)[:-9],
}
STORED = """select name, format, extra_types, position, checksum
            from wake.stored_sources join wake.stored_records using (source_no) order by all"""


@pytest.fixture
def downloads(tmp_path):
    for name, content in DOWNLOADS.items():
        save(tmp_path / "downloads" / name, content)
    return tmp_path / "downloads"


@pytest.fixture
def read_here(monkeypatch):
    """The names of the files that this process reads to the end."""
    names, records = [], finishing._records

    def noting(reading):
        names.append(reading.name.removeprefix("downloads/"))
        return records(reading)

    monkeypatch.setattr(finishing, "_records", noting)
    return names


@pytest.mark.parametrize("do_workers_start", [True, False])
def test_workers_change_no_record_and_no_message(
    do_workers_start, downloads, read_here, monkeypatch, capsys
):
    monkeypatch.setattr(recognising, "_LEAST_BYTES_FOR_WORKERS", 0)
    if not do_workers_start:
        monkeypatch.setattr("sys.executable", str(downloads / "gone"))
    results = []
    for threads in (1, 2):
        read_here.clear()
        con = emptied()
        textwake.load(con, downloads, threads=threads)
        results.append((rows(con, STORED), sorted(capsys.readouterr().err.splitlines())))
    assert results[0] == results[1]
    with_messages = {"short years.csv", "cut.txt.gz"}
    assert with_messages <= set(read_here)
    assert len(read_here) == (2 if do_workers_start else 7)


def test_a_tight_memory_limit_leaves_no_room_for_workers(downloads, read_here, monkeypatch):
    monkeypatch.setattr(recognising, "_LEAST_BYTES_FOR_WORKERS", 0)
    monkeypatch.setattr(prefetch, "_ask", None)
    textwake.load(emptied(), downloads, threads=2, memory="1GB")
    assert len(read_here) == 7


def test_a_file_is_read_again_if_its_bytes_its_options_or_the_loader_differ(
    downloads, read_here, monkeypatch
):
    con = emptied()
    (downloads / "cut.txt.gz").unlink()

    def load(path=downloads, **options):
        read_here.clear()
        textwake.load(con, path, **options)
        return read_here

    assert len(load()) == 6
    stored = rows(con, STORED)
    assert load() == []
    assert rows(con, STORED) == stored

    own = downloads / "own.csv"
    before = own.stat()
    save(own, DOWNLOADS["own.csv"].replace("moss", "peat"))
    os.utime(own, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load() == ["own.csv"]
    assert load(own, id_prefix="p") == ["own.csv"]
    assert rows(con, "select text from wake.documents where doc_id = 'px'") == [("peat",)]
    assert load() == []

    monkeypatch.setattr(recognising, "_loader_digest", lambda: "newer")
    assert len(load()) == 6
    assert load() == []
