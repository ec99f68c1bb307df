"""Learn a collection's boilerplate, and take it out of its words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from textwake.analysis.kernels import kernel
from textwake.analysis.text import passages, signatures
from textwake.analysis.text.passages import NO_LIMIT, SLACK, Spans, count_words
from textwake.analysis.text.section_headings import without_headings
from textwake.analysis.text.words import Words, split

# A text is nearly all boilerplate if it has lost this share of its words, and has few left.
NEARLY_ALL = 0.8
FEW_WORDS = 30
SIGNED_SAMPLE = 2000  # texts; enough to tell whether a collection is of letters


class Bylines(NamedTuple):
    """Each document's first author, as printed, and its venue. Either may be null."""

    authors: pa.Array
    venues: pa.Array


class Passage(NamedTuple):
    passage: str
    kind: str
    n_documents: int
    doc_no: int  # of the text that it is quoted from


class Examples(NamedTuple):
    """For each passage, the first use of its commonest version."""

    starts: np.ndarray
    ends: np.ndarray
    doc_nos: np.ndarray
    n_documents: np.ndarray  # that have the passage
    passage_nos: np.ndarray  # of each span


@dataclass(frozen=True)
class Boilerplate:
    passages: list[Passage]
    is_boilerplate: np.ndarray  # per document: nearly all of its text was


def remove(
    words: Words,
    bylines: Bylines,
    read_texts: Callable[[np.ndarray], Mapping[int, str]],
    keep: Sequence[str] = (),
) -> Boilerplate:
    """Turn the boilerplate in `words`, which has each title and then its text, into breaks.

    `read_texts` gives the texts of some documents. A passage that has one of `keep` in it stays.
    """
    starts, ends = words.offsets[1::2].copy(), words.offsets[2::2].copy()
    lost = np.zeros(len(starts), np.int64)
    found = _by_kind(_find(words, bylines))
    examples = [_examples(spans, words) for _, spans in found]
    texts = read_texts(np.concatenate([each.doc_nos for each in examples])) if found else {}
    quoted = [_quote(each, words, texts) for each in examples]
    left_out = []
    for (kind, spans), shown, (quotes, runs_on) in zip(found, examples, quoted, strict=True):
        is_cut = ~_have_any(quotes, keep)
        if kind == "opening":
            # Many abstracts open on the name of their subject, and go on in the same sentence.
            is_cut &= ~runs_on
        left_out += [
            Passage(quotes[i], kind, int(shown.n_documents[i]), int(shown.doc_nos[i]))
            for i in np.flatnonzero(is_cut)
        ]
        first, last = spans.starts[is_cut[shown.passage_nos]], spans.ends[is_cut[shown.passage_nos]]
        documents = _documents(words, first)
        _erase_from_titles(words.ids, first, last, words.offsets[2 * documents], starts[documents])
        np.add.at(lost, documents, count_words(words.ids, first, last, NO_LIMIT))
        _erase(words.ids, first, last)

    left = count_words(words.ids, starts, ends, FEW_WORDS)
    is_boilerplate = (lost > 0) & (left < FEW_WORDS) & (lost >= NEARLY_ALL * (lost + left))
    _erase(words.ids, words.offsets[:-1:2][is_boilerplate], ends[is_boilerplate])
    return Boilerplate(left_out, is_boilerplate)


def _find(words: Words, bylines: Bylines) -> Iterator[tuple[str, Spans]]:
    """Peel each text from the outside in, since a signature may stand before a list's footer."""
    ids = words.ids
    starts, ends = words.offsets[1::2].copy(), words.offsets[2::2].copy()

    spans = passages.find(ids, starts, ends)
    texts = _documents(words, spans.starts)
    is_first = count_words(ids, starts[texts], spans.starts, SLACK + 1) <= SLACK
    is_last = count_words(ids, spans.ends, ends[texts], SLACK + 1) <= SLACK
    # What follows a footer, such as a date, goes with it.
    spans.ends[is_last] = ends[texts[is_last]]
    yield "passage", spans
    starts[texts[is_first]] = spans.ends[is_first]
    ends[texts[is_last]] = spans.starts[is_last]
    ends = np.maximum(starts, ends)

    reached = signatures.salutations(ids, starts, ends)
    yield "opening", _spans(ids, starts, reached)
    starts = reached

    authors, venues = (column.dictionary_encode() for column in bylines)
    author_nos, venue_nos = (each.indices.fill_null(-1).to_numpy() for each in (authors, venues))
    for groups in (np.zeros(len(starts), np.int32), venue_nos, author_nos):
        reached = signatures.shared_edges(ids, starts, ends, 1, groups)
        yield "opening", _spans(ids, starts, reached)
        starts = reached
        reached = signatures.shared_edges(ids, ends - 1, starts - 1, -1, groups)
        yield "closing", _spans(ids, reached + 1, ends)
        ends = reached + 1

    if _are_letters(words, bylines.authors):
        names = _in_words_of(words, authors.dictionary)
        reached = signatures.signed_names(ids, starts, ends, author_nos, names)
        yield "closing", _spans(ids, reached, ends)
        ends = reached
        reached = signatures.greetings(ids, starts, ends, names)
        yield "greeting", _spans(ids, starts, reached)
        places = signatures.mentions(words, reached, ends, names)
        yield "name", _spans(ids, places, places + 1)


def _by_kind(found: Iterable[tuple[str, Spans]]) -> list[tuple[str, Spans]]:
    parts = defaultdict(list)
    for kind, spans in found:
        if len(spans.keys):
            parts[kind].append(spans)
    return [
        (kind, Spans(*map(np.concatenate, zip(*spans, strict=True))))
        for kind, spans in parts.items()
    ]


def _are_letters(words: Words, authors: pa.Array) -> bool:
    known = np.flatnonzero(authors.is_valid().to_numpy(zero_copy_only=False))
    sample = known[:: 1 + len(known) // SIGNED_SAMPLE]
    if len(sample) < signatures.LEAST_DOCUMENTS:
        return False
    starts, ends = words.offsets[2 * sample + 1], words.offsets[2 * sample + 2]
    names = _in_words_of(words, authors.take(sample))
    own = np.arange(len(sample), dtype=np.int32)
    n_signed = (signatures.signed_names(words.ids, starts, ends, own, names) < ends).sum()
    return n_signed >= max(signatures.LEAST_DOCUMENTS, signatures.SIGNED_SHARE * len(sample))


def _in_words_of(words: Words, texts: pa.Array) -> Words:
    """The texts' words, with the numbers that they have in `words`, or 0."""
    own = split(texts.to_pylist())
    numbers = pc.index_in(pa.array(own.spellings), pa.array(words.spellings)).fill_null(0)
    return Words(words.spellings, numbers.to_numpy()[own.ids], own.offsets)


def _spans(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Spans:
    has_words = count_words(ids, starts, ends, 1) > 0
    starts, ends = starts[has_words], ends[has_words]
    return Spans(starts, ends, _hash(ids, starts, ends))


def _documents(words: Words, places: np.ndarray) -> np.ndarray:
    return (np.searchsorted(words.offsets, places, "right") - 1) // 2


def _examples(spans: Spans, words: Words) -> Examples:
    documents = _documents(words, spans.starts)
    _, passage_nos = np.unique(spans.keys, return_inverse=True)
    n_all = len(words.offsets)
    n_documents = np.bincount(np.unique(passage_nos * n_all + documents) // n_all)
    n_alike = signatures.times_met(_hash(words.ids, spans.starts, spans.ends))
    order = np.lexsort((-n_alike, passage_nos))
    shown = order[np.searchsorted(passage_nos[order], np.arange(len(n_documents)))]
    starts, ends = spans.starts[shown], spans.ends[shown]
    return Examples(starts, ends, documents[shown], n_documents, passage_nos)


def _quote(
    examples: Examples, words: Words, texts: Mapping[int, str]
) -> tuple[list[str], np.ndarray]:
    """Each passage as it is written, and whether its sentence runs on after it."""
    text_starts = words.offsets[2 * examples.doc_nos + 1]
    skipped = count_words(words.ids, text_starts, examples.starts, NO_LIMIT)
    lengths = count_words(words.ids, examples.starts, examples.ends, NO_LIMIT)
    own_texts = pa.array([texts[doc_no] for doc_no in examples.doc_nos], pa.large_string())
    by_text = pc.ascii_split_whitespace(without_headings(own_texts))
    chunks = by_text.flatten()
    distinct = chunks.dictionary_encode()
    pieces = split(distinct.dictionary.to_pylist())
    sizes = count_words(pieces.ids, pieces.offsets[:-1], pieces.offsets[1:], NO_LIMIT)
    before = np.append(0, sizes[distinct.indices.to_numpy()].cumsum())  # words, at each chunk
    first_words = before[by_text.offsets.to_numpy()[:-1]] + skipped
    firsts = np.searchsorted(before, first_words, "right") - 1
    lasts = np.searchsorted(before, first_words + lengths)
    quotes, runs_on = [], []
    for first, last in zip(firsts, lasts, strict=True):
        quotes.append(" ".join(filter(None, chunks[first:last].to_pylist())))
        following = "".join(chunks[last : last + 1].to_pylist())
        runs_on.append(following[:1].islower())
    return quotes, np.array(runs_on)


def _have_any(texts: Sequence[str], phrases: Iterable[str]) -> np.ndarray:
    """Whether each text has the words of one of the phrases, in a row."""
    wanted = [phrase for phrase in _spelled_out(list(phrases)) if phrase.strip()]
    if not wanted:
        return np.zeros(len(texts), bool)
    return np.array([any(phrase in text for phrase in wanted) for text in _spelled_out(texts)])


def _spelled_out(texts: Sequence[str]) -> Iterator[str]:
    words = split(texts)
    for start, end in zip(words.offsets[:-1], words.offsets[1:], strict=True):
        spellings = [words.spellings[word] for word in words.ids[start:end] if word]
        yield f" {' '.join(spellings)} "


def _hash(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return signatures.walk(ids, starts, ends, 1, least=len(ids))[1]


def _erase_from_titles(
    ids: np.ndarray, starts: np.ndarray, ends: np.ndarray, titles: np.ndarray, texts: np.ndarray
) -> None:
    """A title that only repeats its text's first words loses the boilerplate among them."""
    lengths = np.minimum(ends - starts, texts - titles) * (starts == texts)
    in_title, in_opening = _places(titles, lengths), _places(starts, lengths)
    spans = np.repeat(np.arange(len(lengths)), lengths)
    differs = (ids[in_title] != ids[in_opening]) & (ids[in_title] != 0)
    ids[in_title[~np.isin(spans, spans[differs])]] = 0


def _places(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """All places of these spans."""
    return np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths)


@kernel()
def _erase(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
    for i in range(len(starts)):
        for at in range(starts[i], ends[i]):
            ids[at] = 0
