"""Rising and fading phrases, and the timeline of any phrase."""

import string

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from scipy.sparse import csc_array

import textwake
from tests import databases
from tests import planted_phrases as planted
from textwake import database
from textwake.analysis.phrases import counting, significance
from textwake.analysis.text import postings
from textwake.stages.corpus import Corpus
from textwake.stages.options import TermOptions
from textwake.stages.phrases.texts import read_texts, search_words


def count(con, phrase):
    return database.scalar(con, "select sum(n_documents) from wake.term_timeline(?)", phrase)


@pytest.fixture(scope="module")
def field():
    """Real changes, among changes that have a duller explanation."""
    rng = np.random.default_rng(0)
    rows = planted.abstracts(rng, 1500)
    planted.plant(rng, rows, "Internet of Things (IoT)", 0, 0.25)
    planted.plant(rng, rows, "X-ray tomography", 0.25, 0)
    planted.plant(rng, rows, "économie circulaire", 0, 0.25)
    planted.plant(rng, rows, "sparse autoencoder", 0, 0.12)
    planted.plant(rng, rows, "sparse autoencoders", 0, 0.12)
    planted.plant(rng, rows, "steady state", 0.1, 0.1)
    planted.plant(rng, rows, "novel insights", 0, 0.4)
    planted.plant(rng, rows, "seamlessly", 0, 0.4, in_titles=0)
    for row in rows:
        row["keywords"] = "assorted"
    for row in planted.chosen(rng, rows, 0, 0.25):
        row["keywords"] += "; COVID-19"
    for row in planted.chosen(rng, [row for row in rows if row["year"] >= 2012], 0.3, 0.3):
        row["venue"] = "Shipwreck Letters"
        row["title"] += " of the amphora"
    for row in planted.chosen(rng, [row for row in rows if row["year"] == 2017], 0.7, 0.7):
        row["title"] += " of the festschrift"
    for row in rows[-40:]:
        row["title"] = "Re: the segfault"
    with databases.empty() as con:
        yield con, planted.analyze(con, rows)


def test_real_changes_are_listed_once_each_and_nothing_else_is(field):
    assert field[1] == {
        "internet of things": "rising",
        "x-ray tomography": "fading",
        "économie circulaire": "rising",
        "sparse autoencoder": "rising",
        "covid-19": "rising",
    }


def test_the_timeline_agrees_with_the_list(field):
    con, _ = field
    query = "select term, n_documents, late_share, late_from from wake.term_trends"
    for term, n_documents, late_share, late_from in con.execute(query).fetchall():
        assert count(con, term) == n_documents
        late = con.execute(
            """select sum(timeline.n_documents) / sum(periods.n_documents)
               from wake.term_timeline(?) as timeline join wake.periods using (period)
               where period >= ?""",
            [term, late_from],
        )
        assert late.fetchall()[0][0] == pytest.approx(late_share)


def test_the_interval_is_wilsons(field):
    query = "select n_documents, share_lower, share_upper from wake.term_timeline('IoT')"
    for n, *bounds in field[0].execute(query).fetchall():
        assert bounds == pytest.approx(
            stats.binomtest(n, 75).proportion_ci(method="wilson"), abs=1e-4
        )


def test_a_growing_phrase_is_found_and_shuffled_years_show_nothing():
    n_found = n_false = 0
    for seed in range(10):
        rng = np.random.default_rng(seed)
        rows = planted.abstracts(rng)
        planted.plant(rng, rows, "quantum annealing", 0.02, 0.2, in_titles=0.3 * (seed % 2))
        n_found += "quantum annealing" in planted.find(rows)
        planted.shuffle_years(rng, rows)
        n_false += bool(planted.find(rows))
    assert n_found >= 8
    assert n_false <= 1


def test_a_phrase_that_keeps_to_the_head_of_a_page_is_no_subject():
    rng = np.random.default_rng(0)
    rows = planted.abstracts(rng, 400)
    for row in planted.chosen(rng, rows, 0, 0.4):
        row["phrase"] = "quantum annealing"
    for row in rows:
        words = planted.prose(rng, 500).split()
        words.insert(rng.integers(500), row.get("phrase", ""))
        row["text"] = " ".join(words)
    for row in planted.chosen(rng, rows, 0, 0.4):
        row["text"] = f"{planted.prose(rng, 80)} print listen now {row['text']}"
    assert planted.find(rows) == ["quantum annealing"]


@pytest.fixture
def changing():
    rng = np.random.default_rng(0)
    rows = planted.abstracts(rng, 600)
    planted.plant(rng, rows, "quantum annealing", 0, 0.3)
    return rng, rows


def test_what_two_advertisers_repeat_is_no_trend(changing):
    rng, rows = changing
    planted.plant(rng, rows, "evening class", 0, 0.3)
    assert set(planted.find(rows)) == {"quantum annealing", "evening class"}
    for number, row in enumerate(rows):
        if "evening class" in row["text"]:
            row["author"] = len(rows) + number % 2
    assert planted.find(rows) == ["quantum annealing"]


def test_a_single_authors_works_have_trends(changing):
    assert planted.find([row | {"author": 0} for row in changing[1]]) == ["quantum annealing"]


def test_a_formula_of_titles_is_no_trend(changing):
    rng, rows = changing
    for row in planted.chosen(rng, rows, 0, 0.5):
        row["title"] += " remarks of the harbour master at quay 7 of the port"
    assert planted.find(rows) == ["quantum annealing"]


def test_an_event_with_its_year_is_no_trend_but_a_remembered_year_is(changing):
    rng, rows = changing
    for row in planted.chosen(rng, rows, 0, 0.4):
        row["title"] += f" regatta {row['year']} heat 5"
    planted.plant(rng, rows, "flood of 2004", 0, 0.3)
    assert set(planted.find(rows)) == {"quantum annealing", "flood of 2004"}


def test_the_passages_of_a_text_are_worth_one_where_they_agree():
    parent_no = np.arange(200) // 10
    in_lumps, spread_out = parent_no < 4, np.arange(200) % 10 == 0
    has = csc_array(np.column_stack([in_lumps, spread_out]).astype(np.float32))
    assert significance.design_effect(has, parent_no) == pytest.approx([10, 1])


def test_longer_abstracts_are_no_trend():
    rng = np.random.default_rng(0)
    rows = planted.abstracts(rng)
    for row in planted.chosen(rng, rows, 0, 1):
        row["text"] += " " + planted.prose(rng, 400)
    assert planted.find(rows) == []


TEXTS = [
    "Deep learning works.",
    "A DEEP-LEARNING model, in C++ and C#.",
    "It went deep. Learning was slow in C.",
    "Deep\nlearning for Alzheimer's disease, at 100% of the économie.",
    "我们使用深度学习方法。",
    "Type 2 diabetes and neural networks in Industry 4.0; two case studies.",
    'K\\"ahler metrics on the Straße of a neural network.',
]


@pytest.fixture(scope="module")
def few():
    with databases.empty() as con:
        textwake.load(con, pa.table({"text": TEXTS, "year": [2001, 2003] * 3 + [2003]}))
        textwake.analyze(con, only="phrases")
        yield con


@pytest.mark.parametrize(
    ("phrase", "n"),
    {
        " Deep  Learning ": 3,
        "deep–learning": 3,
        '"deep learning".': 3,
        "learn": 0,
        "c++": 1,
        "C#": 1,
        "C": 1,
        "ECONOMIE": 1,
        "Alzheimer’s disease": 1,
        "alzheimer disease": 1,
        "深度学习": 1,
        "学习深度": 0,
        "type-2 diabetes": 1,
        "industry 4.0": 1,
        "neural network": 2,
        "neural networks": 1,
        "case study": 1,
        "Kähler": 1,
        "strasse": 1,
        "deep.*": 4,
        "d_ep": 0,
        "(": 0,
        "%": 0,
        "' or true --": 0,
        "": 0,
        None: 0,
    }.items(),
)
def test_a_phrase_is_found_as_it_is_typed(few, phrase, n):
    assert count(few, phrase) == n


def test_the_scan_gives_the_words_of_each_chunks_search_form(con):
    rng = np.random.default_rng(0)
    fragments = ["ab", "Cd", "7", "s", "é", "学", *string.punctuation, *"    --.,)"]
    texts = ["some words " + "".join(rng.choice(fragments, 60)) for _ in range(200)]
    textwake.load(con, pa.table({"text": texts, "year": [2000] * len(texts)}))
    textwake.analyze(con, only="terms")
    corpus = Corpus(con, TermOptions())
    found = read_texts(con, corpus)
    stored = corpus.read(np.arange(len(corpus)))
    chunks = [chunk for text in stored.values() for chunk in text.split()]
    forms = dict(zip(chunks, search_words(con, chunks).to_pylist(), strict=True))
    for doc_no, text in stored.items():
        start, end = found.edges[2 * doc_no + 1 :][:2]
        wanted = [word for chunk in text.split() for word in forms[chunk]]
        assert [found.spellings[word] for word in found.ids[start:end]] == [*wanted, "|"]


def test_every_period_has_a_row(few):
    rows = few.execute("select period, n_documents, share from wake.term_timeline('deep learning')")
    assert rows.fetchall() == [("2001", 1, 1 / 3), ("2002", 0, None), ("2003", 2, 0.5)]


def test_new_keywords_make_the_phrases_stale(con, tmp_path):
    file = tmp_path / "papers.csv"
    file.write_text("id,text,year,keywords\na,red fox,2001,dens\nb,red deer,2002,herds\n")
    textwake.load(con, file)
    textwake.analyze(con, only="phrases")
    assert count(con, "dens") == 1
    file.write_text(file.read_text().replace("dens", "burrows"))
    textwake.load(con, file)
    for relation in ("term_trends", "term_timeline('dens')", "phrase_documents('fox')"):
        with pytest.raises(Exception, match="phrases is out of date"):
            con.execute(f"from wake.{relation}").fetchall()
    textwake.analyze(con, only="phrases")
    assert (count(con, "dens"), count(con, "burrow")) == (0, 1)


def test_phrases_are_counted_as_a_plain_search_counts_them(monkeypatch):
    monkeypatch.setattr(postings, "GROUP_TOKENS", 1000)
    rng = np.random.default_rng(0)
    words = ["box", "boxes", "city", "cities", "lens", "lense", "lenses", "of", "7", "|"]
    fields = [" ".join(rng.choice(words, n)) for n in [3, 40] * 60]
    texts = [f" {fields[i]} | {fields[i + 1]} " for i in range(0, len(fields), 2)]
    phrases = counting.count(planted.read(fields), {"of"}, 2)
    assert {len(phrase) for phrase in phrases.words} == {1, 2, 3, 4}
    for number, phrase in enumerate(phrases.words):
        forms = [
            " ".join(["", *phrase[:-1], last, ""])
            for last in (phrase[-1], counting.plural(phrase[-1]))
        ]
        having = [i for i, text in enumerate(texts) if any(form in text for form in forms)]
        assert phrases.documents[number].tolist() == having
        in_heading = [any(form in f" {fields[2 * i]} " for form in forms) for i in having]
        assert phrases.in_heading[number].tolist() == in_heading
        assert phrase[0] not in ("of", "7")
        assert phrase[-1] != "of"


def test_z_measures_against_shuffling_within_strata():
    rng = np.random.default_rng(0)
    stratum = np.repeat([0, 1, 2], [30, 20, 10])
    time = rng.random(60) + stratum
    has = rng.random(60) < 0.2 + 0.3 * time / 2
    shuffled = [has[np.argsort(stratum + rng.random(60))] @ time for _ in range(5000)]
    [z] = significance.trend(csc_array(has[:, None].astype(np.float32)), time, stratum).z
    assert z == pytest.approx((has @ time - np.mean(shuffled)) / np.std(shuffled), abs=0.05)


def test_a_rare_words_code_is_found_only_where_the_word_is(con, monkeypatch):
    monkeypatch.setattr("textwake.analysis.phrases.texts.ONE_CHARACTER", 3)
    monkeypatch.setattr("textwake.analysis.phrases.texts.TRAILS", 4)
    rng = np.random.default_rng(0)
    words = [f"word{n}" for n in range(30)]
    texts = [f" {' '.join(rng.choice(words, 40))} " for _ in range(40)]
    textwake.load(con, pa.table({"text": texts, "year": [2000] * 40}))
    textwake.analyze(con, only="phrases")
    for phrase in [*words[:4], *(" ".join(text.split()[:2]) for text in texts[:4]), "word1 none"]:
        assert count(con, phrase) == sum(f" {phrase} " in text for text in texts)
