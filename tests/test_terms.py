import datetime
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

import textwake
from tests import planted
from textwake import TextwakeError
from textwake.analysis.text import terms as analysis
from textwake.stages import memory, scanning
from textwake.stages.corpus import Corpus
from textwake.stages.options import TermOptions


def corpus_of(con, rows, stop_words=()):
    textwake.load(con, planted.table(rows), period="year")
    return Corpus(con, TermOptions(stop_words=stop_words))


def dated(texts):
    return [{"id": f"d{i:03}", "text": text, "year": 2000 + i % 2} for i, text in enumerate(texts)]


def in_frames(frames, n=60):
    """Each frame, filled in `n` ways with made-up words."""
    random = np.random.default_rng(0)
    return [
        frame.format(*random.choice(planted.WORDS[:80], frame.count("{}")))
        for frame in frames
        for _ in range(n)
    ]


def test_weights_equal_their_definition(con, monkeypatch):
    monkeypatch.setattr(analysis, "BLOCK_TOKENS", 700)
    monkeypatch.setattr(scanning, "BATCH_BYTES", 1)
    rows = planted.documents(600)
    textwake.load(con, planted.table(rows))
    textwake.analyze(con, only="terms")
    bags = {row["id"]: Counter(f"{row['title']} {row['text']}".lower().split()) for row in rows}
    found_in = Counter(word for bag in bags.values() for word in bag)
    wanted = {}
    for doc_id, bag in bags.items():
        weights = {
            word: (1 + np.log(count)) * np.log(len(bags) / found_in[word])
            for word, count in bag.items()
            if found_in[word] > 1
        }
        length = np.linalg.norm(list(weights.values()))
        wanted |= {(doc_id, word, bag[word]): weight / length for word, weight in weights.items()}
    stored = con.sql("select doc_id, term, count, weight from wake.document_terms").fetchall()
    assert {row[:3]: row[3] for row in stored} == pytest.approx(wanted, abs=1e-6)
    listed = dict(con.sql("select term, n_documents from wake.terms").fetchall())
    assert listed == {word: n for word, n in found_in.items() if n > 1}


def test_tokens_keep_reading_order_adjacency_and_the_title(con):
    rows = [
        {"title": "Salt marsh", "text": "Tidal flow of salt-marsh, unique tidal", "year": 2000},
        {"title": None, "text": "marsh salt flow tidal", "year": 2001},
    ]
    corpus = corpus_of(con, rows)
    tokens = corpus.tokens
    spelled = [
        "+" * int(adjacent) + corpus.vocabulary[term]
        for term, adjacent in zip(tokens.terms, tokens.adjacent, strict=True)
    ]
    assert " ".join(spelled) == "salt +marsh tidal +flow salt +marsh tidal marsh +salt +flow +tidal"
    assert tokens.offsets.tolist() == [0, 7, 11]
    assert tokens.title_lengths.tolist() == [2, 0]


def test_earlier_goes_by_date_where_both_are_known_and_else_by_period(con):
    random = np.random.default_rng(0)
    rows = []
    for i in range(60):
        year, day = 2000 + int(random.integers(4)), int(random.integers(5))
        date = datetime.date(year, 3, day) if day and year != 2002 else None
        rows.append({"id": str(i), "text": f"text w{i}", "year": year, "date": date})
    corpus = corpus_of(con, rows)
    days, periods = corpus.days, corpus.period_no
    earlier = np.where(
        np.isnan(days + days[:, None]), periods < periods[:, None], days < days[:, None]
    )
    assert np.isnan(days).any() and not np.isnan(days).all()
    assert np.array_equal(earlier, np.arange(60) < corpus.n_earlier[:, None])


ENGLISH = "The {} of the war is a {} that we die for, and this system has information on {}."
GERMAN = "Die {} war nicht mit dem {} und wurde auch von einer {} für das Land gebaut."
FRENCH = "Cette {} est dans le {} que nous avons avec une {} pour les rivières."
GREEK = "Αυτό {} είναι και το {} που θα {} όταν ο ποταμός δεν είναι για την {}."
RUSSIAN = "Это {} было не только {} но и для всех {} когда они строили мосты."


@pytest.mark.parametrize(
    ("frame", "language", "kept"),
    [
        (ENGLISH, "en", "war die system information"),
        (GERMAN, "de", "land gebaut"),
        (FRENCH, "fr", "rivières"),
        (GREEK, "el", "ποταμός"),
        (RUSSIAN, "ru", "строили мосты"),
    ],
)
def test_the_collections_own_function_words_go(con, frame, language, kept):
    corpus = corpus_of(con, dated(in_frames([frame])))
    assert list(corpus.terms.stop_lists) == [language]
    assert set(corpus.vocabulary) - set(planted.WORDS) == set(kept.split())


def test_each_document_loses_the_function_words_of_its_own_language(con):
    texts = in_frames([GERMAN], 90) + in_frames([ENGLISH], 20) + in_frames([FRENCH], 5)
    corpus = corpus_of(con, dated(texts))
    found_in = dict(zip(corpus.vocabulary, corpus.terms.n_documents, strict=True))
    assert list(corpus.terms.stop_lists) == ["de", "en", "fr"]
    assert found_in["war"] == found_in["die"] == 20
    assert not {"und", "the", "cette"} & found_in.keys()


def test_summaries_in_a_rare_language_lose_their_function_words(con):
    spanish = "Los {} de las {} son para una {} y se han visto con sus ríos, pero sin el agua."
    texts = in_frames([ENGLISH], 3000)
    texts[:3] = map(" ".join, zip(texts[:3], in_frames([spanish], 3), texts[3:6], strict=True))
    corpus = corpus_of(con, dated(texts))
    assert list(corpus.terms.stop_lists) == ["en", "es"]
    assert not {"los", "de", "las", "para", "una", "pero"} & set(corpus.vocabulary)
    assert {"ríos", "agua"} <= set(corpus.vocabulary)


def test_a_listed_word_stays_where_it_is_a_subject(con):
    on_war = RUSSIAN.replace("всех", "всех война, война и война: она, она, она")
    corpus = corpus_of(con, dated(in_frames([RUSSIAN]) + in_frames([on_war], 10)))
    assert "война" in corpus.vocabulary
    assert "она" not in corpus.vocabulary


def test_a_listed_noun_stays_though_every_text_has_it(con):
    frame = "Pero el {} y la {} para el trabajo, porque sin trabajo ellos también son el {}."
    vocabulary = corpus_of(con, dated(in_frames([frame]))).vocabulary
    assert "trabajo" in vocabulary
    assert not {"ellos", "también", "porque", "para"} & set(vocabulary)


def test_english_titles_are_not_taken_for_another_language(con):
    titles = ["{} in war", "Man {} die casting", "{} hat", "Net {} van", "Rhythm of {}"]
    corpus = corpus_of(con, dated(in_frames(titles, 8)))
    assert {"war", "man", "die", "hat", "net", "van"} <= set(corpus.vocabulary)


def test_own_stop_words_are_folded_as_the_texts_are(con):
    texts = ["Élan vital 机器学习", "élan vital flow 机器学习", "flow"]
    assert set(corpus_of(con, dated(texts), ("E\u0301LAN", "机器学习")).vocabulary) == {
        "vital",
        "flow",
    }


def test_new_texts_are_weighed_as_the_collection_was(con):
    texts = in_frames([GERMAN, ENGLISH], 20)
    corpus = corpus_of(con, dated(texts))
    asked = [texts[int(doc_id[1:])] for doc_id in corpus.doc_ids.to_pylist()] + [None, "unheard"]
    rows = analysis.vectorize(
        pa.array(asked), corpus.terms.stop_lists, pa.array(corpus.vocabulary), corpus.idf
    )
    assert np.array_equal(rows[:-2].toarray(), corpus.tfidf.toarray())
    assert rows[-2:].nnz == 0


@pytest.mark.parametrize("texts", [["alpha beta", "gamma delta"], ["12 34", "56 ..."]])
def test_documents_that_share_no_word_get_a_message(con, texts):
    corpus_of(con, dated(texts))
    with pytest.raises(TextwakeError, match="No two documents share a word"):
        textwake.analyze(con, only="terms")


def test_a_memory_limit_that_cannot_be_kept_is_refused_with_one_that_can(con, monkeypatch):
    monkeypatch.setattr(memory, "SEARCHING", (100_000_000, 1))
    corpus_of(con, dated(in_frames([ENGLISH], 10)))
    with pytest.raises(TextwakeError, match=r"at least --memory 2\.0GB"):
        textwake.analyze(con, only="terms", memory="1GB")
    setting = "select current_setting('memory_limit')"
    before = con.sql(setting).fetchall()
    textwake.analyze(con, only="terms", memory="2.0GB")
    assert con.sql(setting).fetchall() == before


def test_no_scored_documents_get_a_message(con):
    with pytest.raises(TextwakeError, match="load"):
        textwake.analyze(con, only="terms")
