"""Read and scan the scored documents' texts, once for both the terms and the phrases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from textwake.analysis import blocks
from textwake.analysis.text import scanner
from textwake.analysis.text.scanner import Batch
from textwake.analysis.text.section_headings import have_headings, without_headings
from textwake.analysis.text.words import Words, split_chunks
from textwake.messages import track

BATCH_BYTES = 6_000_000
FETCH_ROWS = 64  # few, since a text may be a book

# The texts are read as they lie and their words put in order, which spares a large sort.
TEXTS = """
    select doc_id, wake.step_own_title(title, text, passage_no) as title, text
    from wake.documents where excluded is null
"""


class Scanned(NamedTuple):
    doc_nos: np.ndarray
    batch: Batch  # their titles, and then their texts
    has_headings: np.ndarray  # per title and text
    without_headings: Batch  # those that have any


def scan(con: DuckDBPyConnection, doc_ids: pa.Array) -> list[Scanned]:
    scans = list(blocks.on_threads(_scan_rows, _batches(con, len(doc_ids))))
    read_ids = [ids for ids, *_ in scans]
    doc_nos = pc.index_in(pa.concat_arrays(read_ids), doc_ids).to_numpy().astype(np.int64)
    by_batch = np.split(doc_nos, np.cumsum([len(ids) for ids in read_ids])[:-1])
    return [Scanned(own, *scanned[1:]) for own, scanned in zip(by_batch, scans, strict=True)]


def words(scans: list[Scanned], n_documents: int) -> Words:
    """Each document's title and then its text, without headings."""
    batches, places = [], []
    for scanned in scans:
        fields = np.append(2 * scanned.doc_nos, 2 * scanned.doc_nos + 1)
        batches += [scanned.batch, scanned.without_headings]
        places += [np.where(scanned.has_headings, -1, fields), fields[scanned.has_headings]]
    return scanner.expand(
        batches, places, lambda pieces: split_chunks(pieces.to_pylist()), 2 * n_documents
    )


def _scan_rows(rows: pa.Table) -> tuple[pa.Array, Batch, np.ndarray, Batch]:
    texts = pa.concat_arrays(rows["title"].chunks + rows["text"].chunks)
    has_headings = have_headings(texts).to_numpy(zero_copy_only=False)
    edited = without_headings(texts.filter(has_headings)) if has_headings.any() else texts[:0]
    return rows["doc_id"].combine_chunks(), scanner.scan(texts), has_headings, scanner.scan(edited)


def _batches(con: DuckDBPyConnection, n_documents: int) -> Iterator[pa.Table]:
    """Batches of like size, however long the texts are."""
    reader = con.sql(TEXTS).to_arrow_reader(FETCH_ROWS)
    waiting, size = [], 0
    for rows in track(reader, "Reading the texts", -(-n_documents // FETCH_ROWS)):
        waiting.append(rows)
        size += rows.nbytes
        if size >= BATCH_BYTES:
            yield pa.Table.from_batches(waiting)
            waiting, size = [], 0
    if waiting:
        yield pa.Table.from_batches(waiting)
