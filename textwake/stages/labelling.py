"""Look up how the documents spell the parts of names."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textwake.analysis.clusters.naming import Name, Part
from textwake.analysis.text import spelling
from textwake.stages.corpus import Corpus

MOST_PARTS = 10  # of a name: a label never has to look further
OPENING = "coalesce(nullif(left(text, 10000), ''), title, '')"  # a text may be a book


def as_written(corpus: Corpus, names: Sequence[Name]) -> list[Name]:
    examples = [d for name in names for part in name.parts[:MOST_PARTS] for d in part.examples]
    texts = corpus.read(np.array(examples, int), OPENING)

    def spelled(part: Part) -> Part:
        return replace(part, text=spelling.as_written(part.text, [texts[d] for d in part.examples]))

    return [Name(name.terms, list(map(spelled, name.parts[:MOST_PARTS]))) for name in names]
