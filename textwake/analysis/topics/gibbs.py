"""The collapsed Gibbs sampler behind LDA, ToT and TIOT.

The models differ only in the tilt: a factor for each document and topic, which is 1 in LDA.
"""

import copy
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.special import gammaln

from textwake import resources
from textwake.analysis import simd
from textwake.analysis.kernels import kernel

# The low bits of a score, which the kernel overwrites with the topic's number.
TOPIC_MASK = 1023
# Rows are padded to whole SIMD vectors. The padding has a tilt of 0, so it is never drawn.
LANES = 8
LINE = np.uint64(simd.CACHE_LINE // 4)  # counts in a line of the cache
CACHED_COUNTS = 4_000_000  # so many stay in the cache between sweeps
LEAST_CELL_TOKENS = 80_000
MOST_PARTS = 8  # a sweep reads each document's counts once for each part
LARGEST_BATCH = 32
# A cell reads its random numbers from a window that fits the first-level cache.
NOISE_SIZE = 2**20
WINDOW_BITS = 12
LEAST_VARIATE = 1e-9  # so that no weight overflows when it is divided by one
# Knuth's 64-bit linear congruential generator. Its high bits choose a place in the window.
MULTIPLIER, INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)

# The first topics of tokens, from their documents and their words' rows.
Draw = Callable[[np.ndarray, np.ndarray, np.random.Generator], np.ndarray]


@dataclass(frozen=True)
class Cell:
    """The tokens that one run of documents has of one run of words."""

    documents: np.ndarray
    words: np.ndarray
    topics: np.ndarray


@dataclass(frozen=True)
class Settings:
    n_terms: int
    n_topics: int
    alpha: float
    beta: float
    seed: int
    home_prior: int = 0  # a whole number, so that the counts stay exact
    background_prior: int = 0  # if set, one more topic, with this prior, takes the general words


class Chain:
    """A topic for each token, with the counts that follow from them.

    Documents and words are each cut into parts. The cells on a diagonal of that grid share no
    document and no word, so threads can sample them at once. The grid depends on the collection
    alone, and so the result does not depend on the number of threads.
    """

    def __init__(
        self,
        terms: np.ndarray,
        offsets: np.ndarray,
        settings: Settings,
        homes: np.ndarray | None = None,
        start: np.ndarray | None = None,
    ) -> None:
        """`homes` gives each document a topic, or -1, whose prior is higher by `home_prior`.

        Tokens start as in `start`, another chain's `all_word_counts`; else at home, or at random.
        """
        n_terms, n_topics = settings.n_terms, settings.n_topics
        self.n_topics, self.alpha, self.beta = n_topics, settings.alpha, settings.beta
        self.lengths = np.diff(offsets)
        self._rng = np.random.default_rng(settings.seed)
        variates = self._rng.exponential(size=NOISE_SIZE).clip(LEAST_VARIATE)
        self._noise = (1 / variates).astype(np.float32)
        # A batch stays under 1% of an average topic. A tiny collection goes token by token.
        self._batch = int(np.clip(len(terms) // (100 * n_topics), 1, LARGEST_BATCH))
        most_cells = max(len(terms) / LEAST_CELL_TOKENS, 1)
        n_parts = min(2 ** int(np.log2(most_cells) / 2), MOST_PARTS)  # a power of two
        cuts = np.searchsorted(offsets, np.arange(n_parts) * len(terms) // n_parts)
        self.spans = [slice(*ends) for ends in pairwise([*cuts, len(self.lengths)])]
        self._word_rows, word_parts = _deal_words(terms, n_terms, n_parts)
        # A diagonal takes about a millisecond, so the threads live as long as the chain.
        threads = min(resources.current().threads, n_parts)
        self.map: Callable = ThreadPoolExecutor(threads).map if threads > 1 else map

        self._n_drawn = n_topics + 1 if settings.background_prior else n_topics
        self._background = slice(n_topics, self._n_drawn)
        self._background_prior = np.float32(settings.background_prior)
        width = LANES * math.ceil(self._n_drawn / LANES)
        self.padded_counts = np.zeros((len(self.lengths), width), np.float32)
        self._by_word = np.zeros((n_terms, width), np.float32)
        self._totals = np.zeros(width, np.int64)
        self.padded_tilt = np.zeros_like(self.padded_counts)
        self.tilt[:] = 1
        homes = np.full(len(self.lengths), -1) if homes is None else homes
        self._homes = np.flatnonzero(homes >= 0), homes[homes >= 0]
        self._home_prior = np.float32(settings.home_prior)
        self._grid = list(
            self.map(lambda span: self._cells(terms, offsets, span, word_parts), self.spans)
        )
        if start is None:
            self._start(_at_home(homes, n_topics))
        else:
            self._start(_from_urns(start[np.argsort(self._word_rows)]))

    @property
    def tilt(self) -> np.ndarray:
        """Documents by topics. Write to it between sweeps."""
        return self.padded_tilt[:, : self.n_topics]

    @property
    def document_counts(self) -> np.ndarray:
        return self.padded_counts[:, : self.n_topics]

    @property
    def word_counts(self) -> np.ndarray:
        return self._by_word[self._word_rows, : self.n_topics]

    @property
    def all_word_counts(self) -> np.ndarray:
        """With those of the background, if there is one, last."""
        return self._by_word[self._word_rows, : self._n_drawn]

    def topical_counts(self) -> np.ndarray:
        """`document_counts`, with one token at home for a document that is all background."""
        counts = self.document_counts.copy()
        documents, homes = self._homes
        is_background = (self.lengths[documents] > 0) & ~counts[documents].any(axis=1)
        counts[documents[is_background], homes[is_background]] = 1
        return counts

    def sweep(self) -> None:
        """Draw a new topic for every token."""
        # A prior is as good as tokens that never move, so the kernel need not know of it.
        self.padded_counts[self._homes] += self._home_prior
        self.padded_counts[:, self._background] += self._background_prior
        self.padded_tilt[:, self._background] = 1
        for cells, seeds in self._diagonals():
            totals = list(self.map(self._sample, cells, seeds))
            self._totals += sum(own - self._totals for own in totals)
        self.padded_counts[self._homes] -= self._home_prior
        self.padded_counts[:, self._background] -= self._background_prior

    def fork(self) -> "Chain":
        """A chain that goes its own way from here."""
        other = copy.copy(self)
        for name in ("_rng", "padded_counts", "_by_word", "_totals", "padded_tilt"):
            setattr(other, name, copy.deepcopy(getattr(self, name)))
        other._grid = [[replace(c, topics=c.topics.copy()) for c in row] for row in self._grid]
        return other

    def log_likelihood(self) -> float:
        """The log probability of the words and their topics, per token."""
        total = _log_polya(self.padded_counts[:, : self._n_drawn], self.alpha)
        return (total + _log_polya(self.all_word_counts.T, self.beta)) / self.lengths.sum()

    def _diagonals(self) -> Iterator[tuple[list[Cell], np.ndarray]]:
        """The cells that threads may take at once, with a seed for each."""
        for shift in range(len(self._grid)):
            cells = [row[i - shift] for i, row in enumerate(self._grid)]
            yield cells, self._rng.integers(2**63, size=len(cells), dtype=np.uint64)

    def _cells(
        self, terms: np.ndarray, offsets: np.ndarray, span: slice, word_parts: np.ndarray
    ) -> list[Cell]:
        """One row of the grid."""
        terms = terms[offsets[span.start] : offsets[span.stop]]
        documents = np.repeat(np.arange(span.start, span.stop, dtype=np.uint32), self.lengths[span])
        parts = word_parts[terms]
        cells = []
        for part in range(len(self.spans)):
            places = _interleaved(np.flatnonzero(parts == part), self._batch)
            words = self._word_rows[terms[places]]
            cells.append(Cell(documents[places], words, np.empty(len(places), np.uint16)))
        return cells

    def _start(self, draw: Draw) -> None:
        """Give each token its first topic, and count those."""

        def start(cell: Cell, seed: np.uint64) -> None:
            cell.topics[:] = draw(cell.documents, cell.words, np.random.default_rng(seed))
            _add_tokens(cell.documents, cell.topics, self.padded_counts)
            _add_tokens(cell.words, cell.topics, self._by_word)

        for cells, seeds in self._diagonals():
            list(self.map(start, cells, seeds))
        self._totals[:] = self._by_word.sum(axis=0, dtype=float)

    def _sample(self, cell: Cell, seed: np.uint64) -> np.ndarray:
        totals = self._totals.copy()
        inverse = np.empty(len(totals), np.float32)
        window = int(seed) % (NOISE_SIZE - 2**WINDOW_BITS - len(totals))
        _sample_cell(
            cell.documents,
            cell.words,
            cell.topics,
            self.padded_counts,
            self._by_word,
            totals,
            inverse,
            self.padded_tilt,
            np.float32(self.alpha),
            np.float32(self.beta),
            self._noise[window:],
            seed,
            self._batch,
        )
        return totals


def _at_home(homes: np.ndarray, n_topics: int) -> Draw:
    def draw(documents: np.ndarray, _: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        topics = homes[documents]
        is_homeless = topics < 0
        topics[is_homeless] = rng.integers(n_topics, size=is_homeless.sum())
        return topics

    return draw


def _from_urns(counts: np.ndarray) -> Draw:
    """Draws a token's topic from an urn that holds its word's row of counts."""
    n_topics = counts.shape[1]
    counts = counts.astype(np.int64)
    counts[~counts.any(axis=1)] = 1  # a term that the other chain never met may go anywhere
    urns = np.tile(np.arange(n_topics, dtype=np.uint16), len(counts)).repeat(counts.ravel())
    sizes = counts.sum(axis=1)
    starts = sizes.cumsum() - sizes

    def draw(_: np.ndarray, words: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        places = (rng.random(len(words)) * sizes.take(words)).astype(np.int64)
        return urns.take(starts.take(words) + places)

    return draw


def _deal_words(terms: np.ndarray, n_terms: int, n_parts: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's row and part. Parts have equally many tokens, and their rows lie together."""
    order = np.argsort(np.arange(n_terms) % n_parts, kind="stable")
    uses = np.zeros(n_terms, np.int64)
    np.add.at(uses, terms, 1)
    middles = uses[order].cumsum() - uses[order] // 2
    rows = np.argsort(order).astype(np.uint32)
    return rows, (middles * n_parts // (len(terms) + 1)).astype(np.uint8)[rows]


def _interleaved(places: np.ndarray, batch: int) -> np.ndarray:
    """The places in an order in which each batch takes tokens that lie far apart."""
    n_whole = len(places) - len(places) % batch
    return np.append(places[:n_whole].reshape(batch, -1).T, places[n_whole:])


def _log_polya(counts: np.ndarray, prior: float) -> float:
    """The log probability of sequences with these counts, a row each, under a Dirichlet prior."""
    mass = prior * counts.shape[1]
    times_met = np.bincount(counts[counts > 0].astype(np.int64))
    entries = times_met @ (gammaln(np.arange(len(times_met)) + prior) - gammaln(prior))
    return entries - (gammaln(counts.sum(axis=1, dtype=float) + mass) - gammaln(mass)).sum()


@kernel()
def _add_tokens(rows: np.ndarray, topics: np.ndarray, counts: np.ndarray) -> None:
    for i in range(len(rows)):
        counts[rows[i], topics[i]] += np.float32(1)


@kernel(fastmath=True, error_model="numpy")
def _sample_cell(
    documents: np.ndarray,
    words: np.ndarray,
    topics: np.ndarray,
    by_document: np.ndarray,
    by_word: np.ndarray,
    totals: np.ndarray,
    inverse: np.ndarray,
    tilt: np.ndarray,
    alpha: np.float32,
    beta: np.float32,
    noise: np.ndarray,
    state: np.uint64,
    batch: int,
) -> None:
    """Draw each token's topic by a race: the largest weight over an exponential variate wins.

    A topic wins with probability proportional to its weight, and a maximum vectorises where a
    cumulative sum does not. Positive floats order as their bits do, so the topic's number rides in
    the low bits. A batch, whose tokens lie far apart, leaves the counts together and returns
    together, so that no token waits for the one before it. Indices are unsigned, which spares the
    check for negative ones.
    """
    width, one = np.uint64(len(totals)), np.float32(1)
    mass = np.float32(len(by_word)) * beta
    is_large = by_word.size + by_document.size + tilt.size > CACHED_COUNTS
    for start in range(0, len(topics), batch):
        tokens = range(np.uint64(start), np.uint64(min(start + batch, len(topics))))
        for i in tokens:
            by_document[documents[i], topics[i]] -= one
            by_word[words[i], topics[i]] -= one
            totals[topics[i]] -= 1
        for k in range(width):
            inverse[k] = one / (np.float32(totals[k]) + mass)
        for i in tokens:
            if is_large:
                # The next batch's rows lie all over the memory, so they are sent for now.
                ahead = min(i + np.uint64(batch), np.uint64(len(words) - 1))
                for k in range(np.uint64(0), width, LINE):
                    simd.prefetch(by_word, words[ahead] * width + k)
                    simd.prefetch(by_document, documents[ahead] * width + k)
                    simd.prefetch(tilt, documents[ahead] * width + k)
            d, w = documents[i], words[i]
            state = state * MULTIPLIER + INCREMENT
            first = state >> np.uint64(64 - WINDOW_BITS)
            best = np.int32(0)
            for k in range(width):
                weight = (by_document[d, k] + alpha) * (by_word[w, k] + beta) * inverse[k]
                bits = np.float32(weight * tilt[d, k] * noise[first + k]).view(np.int32)
                best = max(best, np.int32(bits & np.int32(~TOPIC_MASK) | np.int32(k)))
            topics[i] = best & TOPIC_MASK
        for i in tokens:
            by_document[documents[i], topics[i]] += one
            by_word[words[i], topics[i]] += one
            totals[topics[i]] += 1
