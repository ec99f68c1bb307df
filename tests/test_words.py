import string
import unicodedata

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textwake.analysis.text import scanner
from textwake.analysis.text.words import BREAK, split


def spelled(words):
    tokens = [words.spellings[i] for i in words.ids]
    return [tokens[a:b] for a, b in zip(words.offsets, words.offsets[1:], strict=False)]


def scanned(texts):
    """By the fast path, in two batches that are read in the wrong order."""
    array, half = pa.array(texts, pa.string()), len(texts) // 2
    places = np.split(np.arange(len(texts)), [half])[::-1]
    batches = [scanner.scan(array[half:]), scanner.scan(array[:half])]
    words = scanner.expand(batches, places, lambda some: split(some.to_pylist()), len(texts))
    return spelled(words)


def words_of(text):
    assert scanned([text]) == spelled(split([text]))
    return [word for word in spelled(split([text]))[0] if word != BREAK]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Large-scale, well\u00a0known\tNETS", "large scale well known nets"),
        ("Élan, Straße, İstanbul, ΛΌΓΟΣ", "élan strasse istanbul λόγος"),
        ("eﬃcient ﬂow ＡＢＣ", "efficient flow abc"),
        ("hy\u00adphen zero\u200bwidth Brand™", "hyphen zero width brand"),
        ("हिन्दी भाषा தமிழ் العَرَبِيَّة 한국어", "हिन्दी भाषा தமிழ் العَرَبِيَّة 한국어"),
        ("l’homme d'état, Noether's rule doesn't; we'll", "homme état noether rule we"),
        ("3D H2O word2vec 1999 3.5 2nd 10x 2x 1990s x 50%", "3d h2o word2vec"),
        (r"$\frac{\alpha}{2}$ \emph{spin} \begin{align} \cite{key99} \mathbb{R}", "spin"),
        (r"K{\"a}hler K\"ahler K\"{a}hler {\v{C}}ech Poincar\'e", "kähler " * 3 + "čech poincaré"),
        ("see https://example.org/a_b?c=dd (www.example.org) doi:10.1000/abc.de", "see"),
        ("write <ada.king+list@mail.example.org>, please", "write please"),
        ("<i>in vivo</i> <jats:p>salt&nbsp;water", "in vivo salt water"),
        ("snake_case " + "z" * 51, "snake case"),
        ("机器学习的方法", "机器 器学 学习 方法"),
        ("GPU加速，见https://example.org/x网页", "gpu 加速 见 网页"),
        ("東京大学でコンピュータを学ぶ", "東京 京大 大学 コンピュータ 学"),
        ("ひまわりを見ていました", "ひま まわ わり 見"),
        ("C++, F# and k-means++ (x+y, a#b, 1+1)", "c++ f# and k-means++"),
        ("IL-6, IL‐1β, COVID-19 or SARS-CoV-2", "il-6 il-1β covid-19 or sars cov-2"),
        ("mid-1990s, mid-90s, late-19th, 3-4", "mid mid late"),
        ("X-ray, T-cell-based, non-X-ray; x-y", "x-ray t-cell based non x-ray"),
        ("R&D at AT&T, salt&pepper", "r&d at at&t salt pepper"),
        ("ｺﾝﾋﾟｭｰﾀ", "コンピュータ"),
        ("ข้าวผัด", "ข้า าว วผั ผัด"),
    ],
)
def test_words(text, words):
    assert words_of(text) == unicodedata.normalize("NFC", words).split()


def test_composed_and_decomposed_text_agree():
    text = "Příliš žluťoučký kůň, Việt Nam, йод, がんばるガラス, 한글"
    assert words_of(unicodedata.normalize("NFD", text)) == words_of(text)


def test_punctuation_and_numbers_part_words_but_hyphens_do_not():
    [tokens] = spelled(split(["aa-bb cc, dd 12 ee - ff"]))
    assert " ".join(tokens) == "aa bb cc . dd . ee . ff"


def test_a_long_run_of_unclosed_commands_is_read_once():
    assert words_of("\\cite{" * 100_000 + " end") == ["end"]


def test_empty_and_missing_texts_have_no_words():
    assert spelled(split([None, "", " \n", "one"])) == [[], [], [], ["one"]]
    assert spelled(split([])) == []


FRAGMENTS = ["ab", "Cd", "www", "doi", "n't", "10", *string.printable, *" ---..::的学\u0301\u2028é"]
TEXTS = st.none() | st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(TEXTS, max_size=5))
def test_the_scanner_agrees_with_the_plain_rules(texts):
    assert scanned(texts) == spelled(split(texts))


def test_the_scanner_agrees_when_its_table_overflows():
    text = " ".join(f"w{i % (2 * scanner.SLOTS)}" for i in range(3 * scanner.SLOTS))
    assert scanned([text]) == [text.split()]
