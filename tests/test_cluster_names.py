import numpy as np
import pytest

from textwake.analysis.clusters import naming
from textwake.analysis.text import spelling
from textwake.analysis.text.stems import Stems, stem
from textwake.analysis.text.terms import Tokens


def names(*groups):
    """A group is five documents with one title and text, and the weights of its words."""
    vocabulary = sorted({word for *texts, _ in groups for word in " ".join(texts).split()} - {","})
    words, adjacent, lengths, title_lengths = [], [], [], []
    for title, text, _ in groups:
        runs = [run.split() for run in f"{title} , {text}".split(",")]
        words += [vocabulary.index(word) for run in runs for word in run] * 5
        adjacent += [i > 0 for run in runs for i in range(len(run))] * 5
        lengths += [sum(map(len, runs))] * 5
        title_lengths += [len(title.replace(",", "").split())] * 5
    offsets = np.cumsum([0, *lengths])
    tokens = Tokens(np.array(words), offsets, np.array(adjacent), np.array(title_lengths))
    weights = np.array([[own.get(word, 0.0) for *_, own in groups] for word in vocabulary])
    return naming.names(weights, np.arange(len(lengths)).reshape(-1, 5), tokens, Stems(vocabulary))


def label(text, *heaviest, title=""):
    weights = {word: 1 - i / 20 for i, word in enumerate(heaviest)}
    return naming.labels(names((title, text, weights)))[0]


@pytest.mark.parametrize(
    "forms",
    ["network networks", "theory theories", "vote voting votes", "mesh meshes", "ship shipwreck"],
)
def test_forms_of_a_word_are_named_once(forms):
    first, *_ = words = [*forms.split(), "glass"]
    assert label(" , ".join(words), *words) == f"{first}, glass"


@pytest.mark.parametrize(
    ("word", "key"),
    {
        "theories": "theor",
        "glass": "glass",
        "densities": "densit",
        "ties": "tie",
        "is": "is",
    }.items(),
)
def test_endings_are_cut_while_enough_is_left(word, key):
    assert stem(word) == key


def test_the_heaviest_terms_are_those_of_a_full_sort(monkeypatch):
    monkeypatch.setattr(naming, "COMMON_TERMS", 20)
    weights = np.random.default_rng(0).integers(1, 50, (300, 4)).astype(np.float32)
    wanted = np.argsort(-weights, axis=0, kind="stable")[:7].T
    assert np.array_equal(naming.heaviest_terms(weights, 7), wanted)


def test_words_that_go_together_are_a_phrase():
    text = "support vector machines , kernel , margin"
    assert label(text, "vector", "kernel", "margin") == "support vector machines, kernel, margin"


def test_a_phrase_is_not_narrowed_to_one_of_its_kinds():
    text = "black holes , black holes , black holes , kerr black holes , entropy"
    assert label(text, "black", "holes", "kerr", "entropy") == "black holes, entropy"


def test_a_modifier_gets_its_commonest_noun():
    text = " , ".join(f"tidal {noun}" for noun in ["flats", "flats", "power", "range", "bore"])
    assert label(f"{text} , tidal mill", "tidal") == "tidal flats"


def test_an_acronym_does_not_repeat_its_phrase():
    assert label("sea level rise , slr , dikes", "sea", "slr", "dikes") == "sea level rise, dikes"


def test_a_word_of_every_field_gives_way():
    words = "analysis", "results", "moths", "lamps", "nets"
    assert label(" , ".join(words), *words) == "moths, lamps, nets"


def test_words_of_titles_beat_greetings():
    words = "cheers", "regards", "moths", "lamps", "nets"
    assert label(" , ".join(words), *words, title="moths , lamps , nets") == "moths, lamps, nets"


def test_a_word_of_two_groups_names_the_one_that_it_says_most_about():
    found = names(
        ("", "geology , basalt , lava", {"geology": 3, "basalt": 1, "lava": 0.9}),
        ("", "geology , teaching", {"geology": 4, "teaching": 1}),
    )
    assert naming.labels(found) == ["basalt, lava", "geology, teaching"]
    assert found[0].terms == ["geology", "basalt", "lava"]


def test_labels_differ_from_those_taken_and_when_nothing_else_is_left():
    twins = names(*[("", "basalt , lava", {"basalt": 2, "lava": 1})] * 2)
    assert naming.labels(twins, taken=["Basalt, ash"]) == ["lava", "basalt (3)"]


@pytest.mark.parametrize(
    ("phrase", "texts", "expected"),
    [
        ("x-ray tubes", ["Two X-ray tubes.", "X-ray\ntubes fail"], "X-ray tubes"),
        ("iron age", ["in the Iron Age", "IRON AGE FORTS", "ALL OF THE IRON AGE"], "Iron Age"),
        ("moths", ["Moths fly. Moths rest.", "Some moths", "behemoths"], "moths"),
        ("ip stack", ["the TCP/IP stack", "a TCP/IP stack"], "TCP/IP stack"),
        ("navier stokes", ["the Navier-Stokes equations"], "Navier-Stokes"),
        ("c++", ["in C++, as in C"], "C++"),
        ("café", [r"caf\'e"], "café"),
    ],
)
def test_a_phrase_is_spelled_as_its_authors_do(phrase, texts, expected):
    assert spelling.as_written(phrase, texts) == expected
