import numpy as np
import pytest

from textwake.analysis.clusters import naming
from textwake.analysis.text.terms import Tokens


def name(text, *heaviest):
    """Of five documents with this text, in which a comma parts two words."""
    phrases = [phrase.split() for phrase in text.split(",")] * 5
    words = np.array([heaviest.index(word) for phrase in phrases for word in phrase])
    adjacent = np.array([i > 0 for phrase in phrases for i in range(len(phrase))])
    tokens = Tokens(words, np.arange(6) * len(words) // 5, adjacent, np.zeros(5, int))
    return naming.name(np.arange(len(heaviest), 0, -1), np.arange(5), tokens, heaviest)


@pytest.mark.parametrize(
    "forms", ["network networks", "theory theories", "vote voting votes", "mesh meshes", "map maps"]
)
def test_forms_of_a_word_are_named_once(forms):
    found = name(f"{forms.replace(' ', ', ')}, glass", *forms.split(), "glass")
    assert found.terms == found.parts == [forms.split()[0], "glass"]


def test_words_that_go_together_are_a_phrase():
    text = "support vector machines, kernel, margin"
    found = name(text, "vector", "kernel", "support", "machines", "margin")
    assert found.terms == ["vector", "kernel", "support", "machines", "margin"]
    assert found.parts == ["support vector machines", "kernel", "margin"]


def test_a_phrase_is_not_narrowed_to_one_of_its_kinds():
    text = "black holes, black holes, black holes, kerr black holes"
    assert name(text, "black", "holes", "kerr").parts == ["black holes", "kerr"]


def test_labels_are_short_and_differ():
    parts = [list("abcd"), list("bace"), list("abc"), ["x" * 20, "y" * 20, "z"]]
    assert naming.labels([naming.Name([], each) for each in parts]) == [
        "a, b, c",
        "b, a, c, e",
        "a, b, c (3)",
        f"{'x' * 20}, {'y' * 20}",
    ]
