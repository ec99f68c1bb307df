"""Read the scored documents' words, and store them in the form in which phrases are looked up."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis import blocks
from textwake.analysis.phrases import texts
from textwake.analysis.text import scanner
from textwake.sql.scripts import Scripts
from textwake.stages.corpus import Corpus

SCRIPTS = Scripts.beside(__file__)
KEYWORD_ROWS = 50_000  # scanned at a time
TITLE, KEYWORDS, TEXT = FIELDS = range(3)

SEARCH_WORDS = """
    select case
        when regexp_full_match(text, '[a-z0-9]+') then [text]
        else list_filter(string_split(wake.step_search_form(text), ' '), lambda word: word <> '')
    end as words
    from textwake_phrases order by place
"""
PHRASE_ROWS = 8192  # in a batch, of which DuckDB gives each to one thread


def read_texts(con: DuckDBPyConnection, corpus: Corpus) -> texts.Texts:
    batches, places = [], []
    for scanned in corpus.take_scan():
        first_fields = len(FIELDS) * scanned.doc_nos
        batches.append(scanned.batch)
        places.append(np.append(first_fields + TITLE, first_fields + TEXT))
    keywords = con.sql(SCRIPTS.text("keywords")).to_arrow_table().to_batches(KEYWORD_ROWS)
    batches += blocks.on_threads(scanner.scan, [rows["keywords"] for rows in keywords])
    places += [len(FIELDS) * rows["doc_no"].to_numpy() + KEYWORDS for rows in keywords]

    words = scanner.expand(
        batches,
        places,
        lambda pieces: texts.numbered(search_words(con, pieces)),
        len(FIELDS) * len(corpus),
        end_in_breaks=True,
    )
    # The keywords continue the title.
    edges = np.delete(words.offsets, slice(KEYWORDS, None, len(FIELDS)))
    return texts.Texts(words.spellings, words.ids, edges)


def search_words(con: DuckDBPyConnection, phrases: list[str] | pa.Array) -> pa.ListArray:
    """The words of each phrase's search form: "x-ray" has two."""
    rows = pa.table({"place": np.arange(len(phrases)), "text": pa.array(phrases, pa.string())})
    rows = pa.Table.from_batches(rows.to_batches(PHRASE_ROWS), rows.schema)
    with database.registered(con, "textwake_phrases", rows):
        return con.sql(SEARCH_WORDS).to_arrow_table()["words"].combine_chunks()


def store_texts(con: DuckDBPyConnection, corpus: Corpus, found: texts.Texts) -> None:
    codes = texts.codes(found)
    words = pa.table({"word": found.spellings, "code": codes})
    database.insert(con, "stored_search_words", words.filter(found.uses > 0))
    for span, coded in texts.coded(found, codes):
        rows = {
            "doc_id": corpus.doc_ids[span],
            "period_no": corpus.period_no[span],
            "words": coded,
        }
        database.insert(con, "stored_search_texts", rows)
