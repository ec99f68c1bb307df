"""Find the long passages that recur across documents: menus, footers, disclaimers and forms.

A run is a few words in a row, whatever punctuation and numbers lie between them. Counting every
run would take more memory than the texts do. So a rough count of some runs shows where to look,
and only there are all runs counted exactly.
"""

from typing import NamedTuple

import numpy as np

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel
from textwake.analysis.text.words import tally

RUN = 8  # words; shorter runs recur by chance
LEAST_DOCUMENTS = 5
# A passage this long is more than a technical name or a stock sentence.
LONG_PASSAGE = 20
# This many words may part a passage from the edge, or from its next part: a date, or a name.
SLACK = 5
# Inside a text, what recurs is a quotation or a set phrase, unless it is whole clauses that are
# in this share of the documents.
EVERYWHERE = 0.05
SHORTEST_PASSAGE = 12
# Or unless so few of its tokens are words, beside numbers and marks, that it is a form or a
# program's output. In prose, more than 0.8 are.
FORM_WORD_SHARE = 0.67
NO_LIMIT = -1  # for `count_words`

# The rough count has the runs that open a clause, and the one in 16 whose top four bits are zero.
SAMPLE_SHIFT, SLOT_SHIFT = np.uint64(60), np.uint64(28)  # a hash is best mixed in its high bits
REACH = 48  # tokens on either side of such a run; enough to reach the next one
TOKENS_PER_COUNTER = 2  # a byte each; with fewer, chance would fill many
BLOCK_TOKENS = 100_000  # hashed by one thread at a time
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
LEAVING = np.uint64(pow(int(MULTIPLIER), RUN, 2**64))  # the weight of a word that a run moves past


class Spans(NamedTuple):
    """Slices `ids[start:end]`. Those with one key are versions of one passage."""

    starts: np.ndarray
    ends: np.ndarray
    keys: np.ndarray


class Uses(NamedTuple):
    """Runs or spans `ids[first:last]` in reading order, and the text that each is in."""

    firsts: np.ndarray
    lasts: np.ndarray
    texts: np.ndarray

    def only(self, chosen: np.ndarray | slice) -> "Uses":
        return Uses(*(column[chosen] for column in self))


def find(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Spans:
    """The boilerplate passages of the texts `ids[starts[i]:ends[i]]`, in order."""
    codes, uses = recurring_runs(ids, starts, ends)
    _, runs = np.unique(codes, return_inverse=True)
    n_documents = _n_documents(runs, uses.texts)

    is_placed = _is_long_and_apart(ids, starts, ends, uses)
    is_common = n_documents >= max(EVERYWHERE * len(starts), 2 * LEAST_DOCUMENTS)
    is_placed[is_common] |= _is_whole_clauses(ids, starts, ends, uses.only(is_common))
    # A run's uses vote, so that a quotation is not lost because one text ends on it.
    votes = np.bincount(runs, is_placed)
    is_boilerplate = (2 * votes > np.bincount(runs)) & (votes >= LEAST_DOCUMENTS)
    cut = is_boilerplate[runs]

    spans, span_nos = _join(ids, uses.only(cut), SLACK)
    # A span is known by its commonest run, which its versions share.
    keys = np.zeros(len(spans.texts), np.int64)
    np.maximum.at(keys, span_nos, n_documents[cut] << 32 | runs[cut])
    # A few words of a passage, met alone, are just words.
    is_long = _has_words(ids, spans, SHORTEST_PASSAGE)
    return Spans(spans.firsts[is_long], spans.lasts[is_long], keys[is_long])


def _is_long_and_apart(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, uses: Uses
) -> np.ndarray:
    """Whether each use is in a long span that is at an edge of its text, or is no prose."""
    spans, span_nos = _join(ids, uses, SLACK)
    firsts, lasts, texts = spans
    is_first = count_words(ids, starts[texts], firsts, SLACK + 1) <= SLACK
    is_last = count_words(ids, lasts, ends[texts], SLACK + 1) <= SLACK
    n_words = count_words(ids, firsts, lasts, NO_LIMIT)
    is_form = n_words < FORM_WORD_SHARE * (lasts - firsts)
    return ((n_words >= LONG_PASSAGE) & (is_first | is_last | is_form))[span_nos]


def _is_whole_clauses(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, uses: Uses
) -> np.ndarray:
    spans, span_nos = _join(ids, uses, 0)
    firsts, lasts, texts = spans
    opens = (firsts == starts[texts]) | (ids[firsts - 1] == 0)
    closes = (lasts == ends[texts]) | (ids.take(lasts, mode="clip") == 0)
    return (opens & closes & _has_words(ids, spans, SHORTEST_PASSAGE))[span_nos]


def _has_words(ids: np.ndarray, spans: Uses, least: int) -> np.ndarray:
    return count_words(ids, spans.firsts, spans.lasts, least) == least


def recurring_runs(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, Uses]:
    """Each use of a run that is in enough documents: the run's hash, and its place."""
    windows = _windows(ids, starts, ends)
    codes, uses = _runs_in(ids, windows, every=True)
    _, runs = np.unique(codes, return_inverse=True)
    recurs = _n_documents(runs, uses.texts) >= LEAST_DOCUMENTS
    return codes[recurs], uses.only(recurs)


def _windows(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Uses:
    """The surroundings of the sampled runs that seem to recur.

    Runs that share a counter only widen the search.
    """
    counters = np.zeros(1 << (len(ids) // TOKENS_PER_COUNTER).bit_length(), np.uint8)
    texts = Uses(starts, ends, np.arange(len(starts)))

    def sample(span: slice) -> tuple[np.ndarray, Uses]:
        codes, uses = _runs_in(ids, texts.only(span), every=False)
        return (codes >> SLOT_SHIFT).view(np.int64) & len(counters) - 1, uses

    def recurring(span: slice) -> Uses:
        slots, uses = sample(span)
        return uses.only(counters[slots] >= LEAST_DOCUMENTS)

    # Hashing twice is quicker than keeping the sample, which is as large as the texts.
    spans = blocks.spans(len(starts), 1 + len(ids) // BLOCK_TOKENS)
    for slots, _ in blocks.on_threads(sample, spans):
        _count(slots, counters)
    found = zip(*blocks.on_threads(recurring, spans), strict=True)
    firsts, lasts, text_nos = map(np.concatenate, found)
    firsts = np.maximum(starts[text_nos], firsts - REACH)
    lasts = np.minimum(ends[text_nos], lasts + REACH - 1)
    return _joined(Uses(firsts, lasts, text_nos), firsts[1:] > lasts[:-1])[0]


def _runs_in(ids: np.ndarray, spans: Uses, every: bool) -> tuple[np.ndarray, Uses]:
    """The hash and place of every run in the spans, or of those in the rough count."""
    lengths = spans.lasts - spans.firsts
    size = lengths.sum() + 1
    codes, uses = np.empty(size, np.uint64), Uses(*np.empty((3, size), np.int64))
    places = np.empty(lengths.max(initial=0) + 1, np.int64)
    n = _hash_runs(ids, *spans, every, places, codes, *uses)
    return codes[:n], uses.only(slice(n))


def count_words(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, most: int) -> np.ndarray:
    """The number of words in each span, counted no further than `most`."""
    counts = np.zeros(len(starts), np.int64)
    _count_words(ids, np.ascontiguousarray(starts), np.ascontiguousarray(ends), most, counts)
    return counts


def _join(ids: np.ndarray, uses: Uses, slack: int) -> tuple[Uses, np.ndarray]:
    """Spans of uses that at most `slack` words part, and the span of each use."""
    return _joined(uses, count_words(ids, uses.lasts[:-1], uses.firsts[1:], slack + 1) > slack)


def _joined(uses: Uses, is_apart: np.ndarray) -> tuple[Uses, np.ndarray]:
    """`is_apart` tells of each use but the first whether a gap parts it from the one before."""
    firsts, lasts, texts = uses
    is_head = np.ones(len(firsts), bool)
    is_head[1:] = is_apart | (texts[1:] != texts[:-1])
    is_tail = np.roll(is_head, -1)
    return Uses(firsts[is_head], lasts[is_tail], texts[is_head]), is_head.cumsum() - 1


def _n_documents(runs: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """For each use of a run, the number of texts that have the run. `texts` is in order."""
    offsets = np.append(0, np.bincount(texts).cumsum())
    return tally(runs.astype(np.int32), offsets, runs.max(initial=0) + 1)[0][runs]


@kernel()
def _count_words(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, most: int, counts: np.ndarray
) -> None:
    for i in range(len(starts)):
        for at in range(starts[i], ends[i]):
            counts[i] += ids[at] != 0
            if counts[i] == most:
                break


@kernel()
def _count(slots: np.ndarray, counters: np.ndarray) -> None:
    for i in range(len(slots)):
        slot = np.uint64(slots[i])
        counters[slot] += counters[slot] < LEAST_DOCUMENTS


@kernel()
def _hash_runs(
    ids: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    text_nos: np.ndarray,
    every: bool,
    places: np.ndarray,
    codes: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
    texts: np.ndarray,
) -> int:
    """Fill the last four arrays, and return the number of runs. `places` is scratch.

    Every word and run is written, and only one that is wanted moves on: a branch would be slow.
    """
    n = np.uint64(0)
    for span in range(len(starts)):
        n_words = np.uint64(0)
        for at in range(starts[span], ends[span]):
            places[n_words] = at
            n_words += np.uint64(ids[np.uint64(at)] != 0)
        code, previous, n_before = np.uint64(0), -2, n
        for i in range(np.int64(n_words)):
            last = places[np.uint64(i)]
            code = (code + np.uint64(ids[np.uint64(last)])) * MULTIPLIER
            if i >= RUN - 1:
                first = places[np.uint64(i - RUN + 1)]
                codes[n], firsts[n], lasts[n] = code, first, last + 1
                opens_clause = first - previous > 1
                n += np.uint64(every | opens_clause | (code >> SAMPLE_SHIFT == 0))
                code -= np.uint64(ids[np.uint64(first)]) * LEAVING
                previous = first
        for run in range(n_before, n):
            texts[run] = text_nos[span]
    return int(n)
