"""Store the vocabulary and each document's terms."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import blocks
from textwake.analysis.text.stop_words import EVERY_LANGUAGE
from textwake.errors import TextwakeError
from textwake.stages.corpus import Corpus
from textwake.stages.options import TermOptions

ROWS_AT_ONCE = 4_000_000


def run(con: DuckDBPyConnection, corpus: Corpus, options: TermOptions) -> dict[str, Any]:
    if not corpus.vocabulary and corpus.boilerplate.passages:
        commonest = max(corpus.boilerplate.passages, key=lambda passage: passage.n_documents)
        raise TextwakeError(
            f'The texts share nothing but boilerplate, such as "{commonest.passage[:80]}": check '
            "which column holds the text, or keep it with --keep-passage."
        )
    if not corpus.vocabulary:
        raise TextwakeError(
            "No two documents share a word, so there is nothing to compare: load more documents, "
            "or check which column holds the text."
        )
    counts, stop_lists = corpus.counts, corpus.terms.stop_lists
    doc_nos = np.arange(len(corpus), dtype=np.int32)
    database.insert(
        con,
        "stored_corpus",
        {
            "doc_no": doc_nos,
            "doc_id": corpus.doc_ids,
            "period_no": corpus.period_no,
            "is_boilerplate": corpus.boilerplate.is_boilerplate,
            "tfidf_norm": corpus.tfidf_norms,
        },
    )
    if passages := corpus.boilerplate.passages:
        rows = pa.Table.from_pylist([passage._asdict() for passage in passages])
        database.insert(con, "stored_boilerplate", rows)
    database.insert(
        con,
        "stored_terms",
        {
            "term_no": np.arange(len(corpus.vocabulary)),
            "term": corpus.vocabulary,
            "n_documents": corpus.terms.n_documents,
            "idf": corpus.idf,
        },
    )
    for span in blocks.spans(len(corpus), 1 + counts.nnz // ROWS_AT_ONCE):
        edges = counts.indptr[span.start : span.stop + 1]
        entries = slice(edges[0], edges[-1])
        database.insert(
            con,
            "stored_document_terms",
            {
                "doc_no": np.repeat(doc_nos[span], np.diff(edges)),
                "term_no": counts.indices[entries],
                "count": counts.data[entries].astype(np.int32),
            },
        )
    database.insert(
        con,
        "stored_stop_lists",
        pa.table(
            {
                "position": np.arange(1, len(stop_lists) + 1),
                "language": list(stop_lists),
                "words": list(stop_lists.values()),
            }
        ),
    )
    return {
        "documents": len(corpus),
        "documents_without_terms": int((np.diff(counts.indptr) == 0).sum()),
        "boilerplate_passages": len(passages),
        "terms": len(corpus.vocabulary),
        "tokens": len(corpus.tokens.terms),
        "languages": [code for code in stop_lists if code != EVERY_LANGUAGE],
    }
