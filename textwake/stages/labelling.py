"""Look up how the documents spell the parts of names."""

from collections.abc import Callable, Iterable

import numpy as np

from textwake.analysis.clusters.naming import Name, Part
from textwake.analysis.text import spelling
from textwake.stages.corpus import Corpus

# A text may be a book. Cutting one is slow, so it is done only where it is needed.
OPENING = """case when strlen(text) > 10000 then text[:10000]
                  else coalesce(nullif(text, ''), title, '') end"""

Spelling = Callable[[Part], str]


def read_spellings(corpus: Corpus, names: Iterable[Name]) -> Spelling:
    """Read the examples of all these names at once. A part is spelled only if a label wants it."""
    examples = [doc_no for name in names for part in name.parts for doc_no in part.examples]
    texts = corpus.read(np.array(examples, int), OPENING)
    return lambda part: spelling.as_written(part.text, [texts[doc_no] for doc_no in part.examples])
