"""A collection's texts as numbered words, and the short form in which they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel
from textwake.analysis.text.words import Words

BREAK = "|"  # word 0
BLOCK_WORDS = 1_000_000

# A common word's code is one character. A rare word's is a lead and a trail, each from a range of
# its own, so that a search for codes never matches the middle of one.
ONE_CHARACTER = 0xD800  # Unicode's first gap
FIRST_LEAD, FIRST_TRAIL, TRAILS = 0x10000, 0xE000, 0x1000


@dataclass(frozen=True)
class Texts:
    """A document is a heading, its title and keywords, and then a body. Both end in breaks."""

    spellings: list[str]
    ids: np.ndarray  # of all words, in the order of the documents
    edges: np.ndarray  # in `ids`: where each heading starts, then its body; and the end

    @property
    def n_documents(self) -> int:
        return len(self.edges) // 2

    @property
    def lengths(self) -> np.ndarray:
        """The words of each document."""
        return np.diff(self.edges[::2])

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Of the words that occur. A few spellings are only parts of those."""
        return {self.spellings[word]: word for word in np.flatnonzero(self.uses).tolist()}

    @cached_property
    def uses(self) -> np.ndarray:
        """How often each word occurs."""
        uses = self.uses_before(np.ones(len(self.spellings), bool))
        uses[self.ids[-1:]] += 1
        return uses

    def uses_before(self, is_marked: np.ndarray) -> np.ndarray:
        """How often each word occurs before one of the marked words."""
        uses = np.zeros(len(self.spellings), np.int64)
        _count_before(self.ids, is_marked, uses)
        return uses


def numbered(by_text: pa.ListArray) -> Words:
    """Lists of words, with `BREAK` as word 0."""
    words = by_text.flatten()
    encoded = pa.concat_arrays([pa.array([BREAK], words.type), words]).dictionary_encode()
    ids = encoded.indices.to_numpy()[1:]
    return Words(encoded.dictionary.to_pylist(), ids, by_text.offsets.to_numpy())


def codes(texts: Texts) -> pa.Array:
    """A string for each word: the commoner the word, the fewer its bytes."""
    ranks = np.empty(len(texts.spellings), np.int64)
    ranks[np.argsort(-texts.uses, kind="stable")] = np.arange(1, len(ranks) + 1)
    return pa.array(map(_code, ranks.tolist()), pa.string())


def _code(rank: int) -> str:
    if rank < ONE_CHARACTER:
        return chr(rank)
    lead, trail = divmod(rank, TRAILS)
    return chr(FIRST_LEAD + lead) + chr(FIRST_TRAIL + trail)


def coded(texts: Texts, codes: pa.Array) -> Iterator[tuple[slice, pa.Array]]:
    """Some documents at a time, and their texts with a code for each word."""

    def spell(span: slice) -> tuple[slice, pa.Array]:
        edges = texts.edges[::2][span.start : span.stop + 1]
        # The codes' bytes already lie end to end, and only need to be cut into texts.
        _, offsets, letters = codes.take(texts.ids[edges[0] : edges[-1]]).buffers()
        offsets = pa.py_buffer(np.frombuffer(offsets, np.int32)[edges - edges[0]])
        return span, pa.StringArray.from_buffers(len(edges) - 1, offsets, letters)

    spans = blocks.spans(texts.n_documents, 1 + len(texts.ids) // BLOCK_WORDS)
    return blocks.on_threads(spell, spans)


@kernel()
def _count_before(ids: np.ndarray, is_marked: np.ndarray, uses: np.ndarray) -> None:
    for i in range(len(ids) - 1):
        uses[np.uint32(ids[i])] += is_marked[np.uint32(ids[i + 1])]
