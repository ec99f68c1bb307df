"""Split a whole collection into words, without making a string for each.

`scan` passes once over the bytes and numbers the pieces that it meets. It cuts a plain ASCII chunk
(what stands between spaces) into words and runs of marks. Any other chunk is one piece. `expand`
then applies the rules for words to each distinct piece, so one scan serves several sets of rules.
"""

import string
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel
from textwake.analysis.text.words import LONGEST_WORD, SPACES, Words

SLOTS = 1 << 17  # of the table of pieces, which must fit the cache
PROBES = np.uint64(4)  # slots in which a piece may lie
FNV_BASIS, FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
LOWER_CASE = 32  # the bit that an ASCII capital lacks, and that digits have
NINE = ord("9")
# All rules leave such a piece as it is.
PLAIN_WORD = f"^[a-z][a-z0-9]{{1,{LONGEST_WORD - 1}}}$"

# Kinds of byte. No rule joins a MARK, or a STOP that ends its chunk, to the letters beside it.
OTHER, LETTER, SPACE, HYPHEN, MARK, STOP = range(6)
KINDS = np.zeros(256, np.uint8)
for kind, characters in {
    LETTER: string.ascii_letters + string.digits,
    SPACE: SPACES,
    HYPHEN: "-",
    MARK: '()[]"%$=*_^|~/',
    STOP: ".:,;?!",
}.items():
    KINDS[list(characters.encode())] = kind


class Batch(NamedTuple):
    """Text `i` is `spellings[j]` for each `j` in `pieces[offsets[i]:offsets[i + 1]]`."""

    spellings: pa.Array
    pieces: np.ndarray
    offsets: np.ndarray


def scan(texts: pa.Array) -> Batch:
    texts = texts.cast(pa.large_string()).fill_null("")
    _, starts, data = texts.buffers()
    starts = np.frombuffer(starts, np.int64)[texts.offset :][: len(texts) + 1].copy()
    data = np.frombuffer(data or b"", np.uint8)
    data.flags.writeable = False
    # These are sized for the worst case, but only what is written takes memory.
    size = starts[-1] - starts[0]
    pieces, offsets = np.empty(size, np.int32), np.zeros(len(texts) + 1, np.int64)
    # A byte may be in a word, and then in the chunk that turned out not to be plain.
    letters, ends = np.empty(2 * size, np.uint8), np.zeros(2 * size + 1, np.int64)
    table = np.zeros((SLOTS + PROBES, 2), np.uint64)
    n = _number_pieces(data, starts, table, pieces, offsets, letters, ends)
    pieces.resize(offsets[-1], refcheck=False)
    buffers = (pa.py_buffer(used.copy()) for used in (ends[: n + 1], letters[: ends[n]]))
    return Batch(pa.LargeStringArray.from_buffers(n, *buffers), pieces, offsets)


def expand(
    batches: Sequence[Batch],
    places: Sequence[np.ndarray],
    rules: Callable[[pa.Array], Words],
    n_texts: int,
    end_in_breaks: bool = False,
) -> Words:
    """The words of all texts, numbered in order of spelling after word 0, the break of `rules`.

    Text `i` of batch `b` becomes text `places[b][i]`, or is left out if that is -1.
    """
    all_pieces = pa.concat_arrays([batch.spellings for batch in batches]).dictionary_encode()
    by_piece = _split(all_pieces.dictionary, rules)
    edges = np.cumsum([len(batch.spellings) for batch in batches])
    piece_nos = np.split(all_pieces.indices.to_numpy(), edges[:-1])
    firsts, sizes = by_piece.offsets[:-1], np.diff(by_piece.offsets)

    def measure(b: int) -> np.ndarray:
        batch, lengths = batches[b], np.zeros(len(places[b]), np.int64)
        _add_sizes(batch.pieces, batch.offsets, sizes[piece_nos[b]], lengths)
        return lengths

    lengths = np.zeros(n_texts + 1, np.int64)  # the last takes the texts that are left out
    for own, measured in zip(places, blocks.on_threads(measure, range(len(places))), strict=True):
        lengths[own] = measured
    if end_in_breaks:
        lengths += lengths > 0
    offsets = np.append(0, lengths[:-1].cumsum())
    ids = np.zeros(offsets[-1], np.int32)

    def write(b: int) -> None:
        batch, own = batches[b], piece_nos[b]
        targets = np.where(places[b] >= 0, offsets[places[b]], -1)
        _write(batch.pieces, batch.offsets, firsts[own], sizes[own], by_piece.ids, targets, ids)

    list(blocks.on_threads(write, range(len(batches))))
    return Words(by_piece.spellings, ids, offsets)


def _split(pieces: pa.Array, rules: Callable[[pa.Array], Words]) -> Words:
    """The words of each piece. Most are a plain word, and need not meet the rules."""
    is_plain = pc.match_substring_regex(pieces, PLAIN_WORD).to_numpy(zero_copy_only=False)
    others = rules(pieces.filter(~is_plain))
    the_break, *their_words = others.spellings
    met = pa.concat_arrays([pa.array(their_words, pieces.type), pieces.filter(is_plain)])
    # Numbers that follow the spelling do not depend on the order in which the texts were read.
    numbers = np.append(0, pc.rank(met, tiebreaker="dense").to_numpy().astype(np.int32))
    examples = np.empty(numbers.max() + 1, np.int64)
    examples[numbers] = np.arange(-1, len(met))

    sizes = np.ones(len(pieces), np.int64)
    sizes[~is_plain] = np.diff(others.offsets)
    from_plain = np.repeat(is_plain, sizes)
    ids = np.empty(len(from_plain), np.int32)
    ids[from_plain] = numbers[len(others.spellings) :]
    ids[~from_plain] = numbers[others.ids]
    return Words(
        [the_break, *met.take(examples[1:]).to_pylist()], ids, np.append(0, sizes.cumsum())
    )


@kernel()
def _number_pieces(
    data: np.ndarray,
    starts: np.ndarray,
    table: np.ndarray,
    pieces: np.ndarray,
    offsets: np.ndarray,
    letters: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Fill the last four arrays, and return the number of distinct pieces.

    `table` has rows of a 64-bit hash and a number. It is only a cache: a piece that has been pushed
    out gets a second number, and `expand` makes them one again. Unsigned places spare numba the
    test for a negative index.
    """
    one = np.uint64(1)
    n, n_distinct = 0, 0
    for text in range(len(starts) - 1):
        at, end = np.uint64(starts[text]), np.uint64(starts[text + 1])
        chunk_start, before_chunk = at, n
        while at < end:
            kind, first, code = KINDS[data[at]], at, FNV_BASIS
            if kind == SPACE:
                at += one
                chunk_start, before_chunk = at, n
                continue
            if kind == LETTER:
                while at < end and KINDS[data[at]] == LETTER:
                    code = (code ^ np.uint64(data[at] | LOWER_CASE)) * FNV_PRIME
                    at += one
            elif kind == HYPHEN and _parts_words(data, chunk_start, at, end):
                at += one
                continue
            else:
                while at < end and KINDS[data[at]] == MARK:
                    at += one
                ends_chunk = at + one >= end or KINDS[data[at + one]] == SPACE
                if at < end and KINDS[data[at]] == STOP and ends_chunk:
                    at += one
                if at == first:
                    # Not plain after all: take back its pieces, and make the whole chunk one.
                    first, n = chunk_start, before_chunk
                    while at < end and KINDS[data[at]] != SPACE:
                        at += one
                code = ~FNV_BASIS
                for place in range(first, at):
                    code = (code ^ np.uint64(data[place])) * FNV_PRIME

            slot = (code ^ code >> np.uint64(29)) % np.uint64(SLOTS)
            last = slot + PROBES - one
            while table[slot, 0] != code and table[slot, 0] != 0 and slot < last:
                slot += one
            if table[slot, 0] != code:
                table[slot, 0], table[slot, 1] = code, n_distinct
                written = ends[n_distinct]
                for place in range(first, at):
                    letters[written] = data[place] | (LOWER_CASE if kind == LETTER else 0)
                    written += 1
                n_distinct += 1
                ends[n_distinct] = written
            pieces[n] = table[slot, 1]
            n += 1
        offsets[text + 1] = n
    return n_distinct


@kernel()
def _parts_words(data: np.ndarray, start: int, hyphen: int, end: int) -> bool:
    """Whether a hyphen is surely not inside a word, as it is in x-ray and il-6."""
    at = np.int64(hyphen)
    if hyphen - start < 2 or KINDS[data[at - 2]] != LETTER:
        return False
    return at + 1 == np.int64(end) or (KINDS[data[at + 1]] == LETTER and data[at + 1] > NINE)


@kernel()
def _add_sizes(
    pieces: np.ndarray, offsets: np.ndarray, sizes: np.ndarray, lengths: np.ndarray
) -> None:
    for text in range(len(lengths)):
        length = 0
        for i in range(offsets[text], offsets[text + 1]):
            length += sizes[np.uint32(pieces[np.uint64(i)])]
        lengths[text] = length


@kernel()
def _write(
    pieces: np.ndarray,
    offsets: np.ndarray,
    firsts: np.ndarray,
    sizes: np.ndarray,
    words: np.ndarray,
    targets: np.ndarray,
    ids: np.ndarray,
) -> None:
    """Write each text's words into `ids`, from its target on."""
    for text in range(len(targets)):
        at = targets[text]
        if at < 0:
            continue
        for i in range(offsets[text], offsets[text + 1]):
            piece = np.uint32(pieces[np.uint64(i)])
            word, end = firsts[piece], firsts[piece] + sizes[piece]
            while word < end:
                ids[np.uint64(at)] = words[np.uint64(word)]
                at, word = at + 1, word + 1
