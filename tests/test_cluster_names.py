import numpy as np
import pyarrow as pa
import pytest

from textwake.analysis import terms, words
from textwake.analysis.clusters import naming


def name(text, *heaviest):
    found = terms.find_terms(words.split(pa.array(["", text] * 5)))
    centroid = np.zeros(len(found.vocabulary))
    centroid[[found.vocabulary.index(word) for word in heaviest]] = range(len(heaviest), 0, -1)
    return naming.name(centroid, np.arange(5), found.tokens, found.vocabulary)


@pytest.mark.parametrize(
    "forms", ["network networks", "theory theories", "vote voting votes", "mesh meshes", "map maps"]
)
def test_forms_of_a_word_are_named_once(forms):
    found = name(f"{forms.replace(' ', ', ')}, glass", *forms.split(), "glass")
    assert found.terms == found.parts == [forms.split()[0], "glass"]


def test_words_that_go_together_are_a_phrase():
    text = "Support vector machines, with a kernel and the margin."
    found = name(text, "vector", "kernel", "support", "machines", "margin")
    assert found.terms == ["vector", "kernel", "support", "machines", "margin"]
    assert found.parts == ["support vector machines", "kernel", "margin"]


def test_labels_are_short_and_differ():
    parts = [list("abcd"), list("bace"), list("abc"), ["x" * 20, "y" * 20, "z"]]
    assert naming.labels([naming.Name([], each) for each in parts]) == [
        "a, b, c",
        "b, a, c, e",
        "a, b, c (3)",
        f"{'x' * 20}, {'y' * 20}",
    ]
