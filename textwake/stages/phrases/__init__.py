"""Store the texts in which phrases are looked up, and the phrases that rose or faded."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from scipy.sparse import csc_array, csr_array

from textwake import database
from textwake.analysis.phrases import counting, trends
from textwake.analysis.text.spelling import with_marks
from textwake.sql.scripts import Scripts
from textwake.stages.corpus import Corpus
from textwake.stages.options import PhraseOptions
from textwake.stages.phrases.texts import read_texts, search_words, store_texts

SCRIPTS = Scripts.beside(__file__)
SPELLING_SAMPLE = 7  # documents for each phrase
TOPIC_SAMPLE = 200
WHOLE_DOCUMENT = "concat_ws(' | ', title, array_to_string(keywords, ' | '), text)"
ONE_LETTER_STOP_WORDS = {"a", "i"}  # the lists need none, since single letters are never terms


def run(con: DuckDBPyConnection, corpus: Corpus, options: PhraseOptions) -> dict[str, Any]:
    corpus.hold_scan()
    lists = list(corpus.terms.stop_lists.values())
    texts = read_texts(con, corpus)
    store_texts(con, corpus, texts)
    if corpus.period_no[0] == corpus.period_no[-1]:
        return {"phrases_tested": 0}
    listed = [word for words in lists for word in words]
    # One call for both, since most of its time goes to compiling the patterns.
    forms = search_words(con, listed + corpus.vocabulary)
    of_lists, of_terms = forms[: len(listed)], forms[len(listed) :]
    # A word on a further language's list may be a term in the main one's documents.
    stop_words = _whole_words(of_lists) - _whole_words(of_terms)
    stop_words |= _whole_words(of_lists[: len(lists[0])])
    documents = _documents(con, corpus, of_terms)
    found, n_tested = trends.find(texts, documents, stop_words | ONE_LETTER_STOP_WORDS)
    if found:
        _store(con, corpus, found)
    return {"phrases_tested": n_tested}


def _documents(
    con: DuckDBPyConnection, corpus: Corpus, words_of_terms: pa.ListArray
) -> trends.Documents:
    facts = SCRIPTS.execute(con, "documents").fetchnumpy()
    words = words_of_terms.flatten().dictionary_encode()
    offsets = words_of_terms.offsets.to_numpy()
    arrays = np.ones(len(words), np.float32), words.indices.to_numpy(), offsets - offsets[0]
    return trends.Documents(
        corpus.period_no,
        corpus.years,
        facts["venue_no"],
        facts["author_no"],
        facts["has_keywords"],
        facts["is_reply"],
        facts["parent_no"],
        corpus.counts,
        term_words=csc_array(csr_array(arrays, (len(words_of_terms), len(words.dictionary)))),
        words={word: i for i, word in enumerate(words.dictionary.to_pylist())},
    )


def _whole_words(forms: pa.ListArray) -> set[str]:
    return set(forms.filter(pc.equal(forms.value_lengths(), 1)).flatten().to_pylist())


def _store(con: DuckDBPyConnection, corpus: Corpus, found: list[trends.Found]) -> None:
    periods = dict(con.execute("select period_no, period from wake.periods").fetchall())
    early_until, late_from = trends.thirds(corpus.period_no)
    rows = [
        {
            "term": term,
            "n_documents": len(row.documents),
            "trend": "rising" if row.strength > 0 else "fading",
            "strength": abs(row.strength),
            "early_share": row.early_share,
            "late_share": row.late_share,
            "early_until": periods[early_until],
            "late_from": periods[late_from],
            "variants": [" ".join(words) for words in row.variants],
            "sample": _sample(row.documents, TOPIC_SAMPLE),
        }
        for term, row in zip(_spellings(con, corpus, found), found, strict=True)
    ]
    database.insert(con, "stored_term_trends", pa.Table.from_pylist(rows))


def _spellings(con: DuckDBPyConnection, corpus: Corpus, found: list[trends.Found]) -> list[str]:
    samples = [_sample(row.documents, SPELLING_SAMPLE) for row in found]
    texts = corpus.read(np.concatenate(samples), WHOLE_DOCUMENT)
    spellings = [
        with_marks(row.words, _plural_ending(row.words[-1]), [texts[doc_no] for doc_no in sample])
        for row, sample in zip(found, samples, strict=True)
    ]
    # A spelling must find the same documents when it is typed into `term_timeline`.
    searched = search_words(con, spellings).to_pylist()
    return [
        spelling if tuple(words) == row.words else " ".join(row.words)
        for spelling, words, row in zip(spellings, searched, found, strict=True)
    ]


def _plural_ending(word: str) -> str:
    return counting.plural(word).removeprefix(word)


def _sample(doc_nos: np.ndarray, size: int) -> np.ndarray:
    return doc_nos[:: -(-len(doc_nos) // size)]
