"""The rules that split a text into words, in any script."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
import stopwordsiso

from textwake import accents
from textwake.analysis.kernels import kernel

BREAK = "."  # word 0: it stands for punctuation, numbers and all else that parts two words
LINE_END = -1  # stands among the numbers of words while chunks are split
LONGEST_WORD = 50
SPACES = " \t\n\r\f\v"
WHITESPACE = regex.compile(f"[{SPACES}]+")

# For Arrow's engine, which never backtracks. No pattern may read far past the start of another.
MARKUP = "|".join(
    (
        r"(?:[a-z]+://|www\.|doi:|10\.\d{4,9}/)[!-~]+",
        r"[\w.+{},-]+@[\w-]+(?:\.[\w-]+)+",
        r"\\(?:begin|end|cite[a-z]*|[a-z]*ref|label|url)\{[^{}]*\}",
        r"\\[a-z]+",
        r"</?[a-z][a-z0-9:-]*/?>|&[a-z]+;",
        r"[a-z]+n['’]t\b|['’](?:ll|re|ve)\b",
    )
)
INVISIBLE = regex.compile(r"[\xad\u200c-\u200f\u2060\ufeff\ufe00-\ufe0f\u0640™]")
FINAL_SIGMA = regex.compile(r"σ(?<=\p{L}σ)(?!\p{L})")

UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
KANA = r"\p{Hiragana}\p{Katakana}ー"
EASTERN_RUN = regex.compile(rf"(?V1)[[{UNSPACED}{KANA}]&&[\p{{L}}\p{{M}}]]+")
SCRIPT_RUN = regex.compile(rf"([\p{{Katakana}}ー]+)|(\p{{Hiragana}}+)|[{UNSPACED}]+")
CHARACTER = regex.compile(r".\p{M}*")
CHINESE_PARTICLES = "的了是们們这這吗嗎呢吧"
# The object particle, and verb endings that the published list has only in part.
JAPANESE_ENDINGS = """
    を され させ した して しま ました ません でした であ だった ってい てい った って なけれ れば
"""

PIECE = regex.compile(
    r"""
    \p{L}{1,2}&\p{L}{1,2}(?![\p{L}\p{N}])                      # r&d
    | (?: \p{L}-(?=\p{L}{2}) )?                                # x-ray
      \p{L}[\p{L}\p{M}\p{N}]*+
      (?: -\d{1,3}(?!st|nd|rd|th|s\b)\p{L}?(?![\p{L}\p{N}])    # il-6, but not mid-90s
        | (?:\+\+|\#)(?![\p{L}\p{N}]) )?                       # c++ and c#
    | \p{N}[\p{L}\p{M}\p{N}]*
    | [^\ \-]                  # a mark or a line's end; a hyphen between words parts nothing
    | (?<![^\n])-+(?=\n)       # but one between spaces does
    """,
    regex.VERBOSE,
)
# h2o and 3d are words; 1990s, 2nd, 10x and single letters are not.
WORD = regex.compile(r"\p{L}.+|\p{Han}|\d(?!(?:st|nd|rd|th|x)$)\p{L}.*")


@dataclass(frozen=True)
class Words:
    """Text `i` is `spellings[j]` for each `j` in `ids[offsets[i]:offsets[i + 1]]`."""

    spellings: list[str]
    ids: np.ndarray
    offsets: np.ndarray


def fold(text: str) -> str:
    """One spelling for all letter cases, ligatures and ways to encode an accent."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", text)).casefold()
    # Folding leaves a loose dot from the Turkish İ, and misspells the end of Greek words.
    return FINAL_SIGMA.sub("ς", unicodedata.normalize("NFC", text.replace("i\u0307", "i")))


class Lexicon(dict[str, int]):
    """Numbers the words as they are met. A piece that is no word gets the number of `BREAK`."""

    def __init__(self) -> None:
        self.spellings = [BREAK]
        self["\n"] = LINE_END

    def __missing__(self, piece: str) -> int:
        is_word = len(piece) <= LONGEST_WORD and WORD.match(piece)
        number = self[piece] = len(self.spellings) if is_word else 0
        if is_word:
            self.spellings.append(piece)
        return number


def split(texts: Sequence[str | None]) -> Words:
    """The words of a few texts, in reading order. `scanner` gives the same for many."""
    chunks = [WHITESPACE.split(text or "") for text in texts]
    words = split_chunks([chunk for text in chunks for chunk in text])
    return Words(words.spellings, words.ids, words.offsets[np.cumsum([0, *map(len, chunks)])])


def split_chunks(chunks: Sequence[str]) -> Words:
    """The words of each run of characters between spaces."""
    # With a chunk on each line, each rule is one call for all of them.
    lines = "\n".join([*chunks, ""])
    lines = accents.from_latex(lines)
    folded = pa.array(
        [fold(line).replace("‐", "-") for line in lines.split("\n")], pa.large_string()
    )
    lines = "\n".join(pc.replace_substring_regex(folded, MARKUP, BREAK).to_pylist())
    if not lines.isascii():
        lines = EASTERN_RUN.sub(_with_spaces, lines)
    pieces = PIECE.findall(lines, concurrent=False)  # or it would release the GIL for each match
    lexicon = Lexicon()
    ids = np.fromiter(map(lexicon.__getitem__, ["\n", *pieces]), np.int32)
    line_ends = np.flatnonzero(ids == LINE_END)
    return Words(lexicon.spellings, ids[ids != LINE_END], line_ends - np.arange(len(line_ends)))


def tally(ids: np.ndarray, offsets: np.ndarray, n_words: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's documents and uses."""
    n_documents, uses, last_seen = np.zeros((3, n_words), np.int64)
    _tally(ids, offsets, n_documents, uses, last_seen)
    return n_documents, uses


@kernel()
def _tally(
    ids: np.ndarray,
    offsets: np.ndarray,
    n_documents: np.ndarray,
    uses: np.ndarray,
    last_seen: np.ndarray,
) -> None:
    """Noting where a word was last seen spares a sort."""
    for document in range(1, len(offsets)):
        for i in range(offsets[document - 1], offsets[document]):
            word = np.uint32(ids[i])
            n_documents[word] += last_seen[word] != document
            uses[word] += 1
            last_seen[word] = document


def _with_spaces(run: regex.Match[str]) -> str:
    """Stand-ins for the words of a text without spaces: overlapping pairs of characters.

    In Japanese, a run of katakana is a word already, and a lone hiragana is a particle or ending.
    """
    words = [""]
    for part in SCRIPT_RUN.finditer(_unspaced_function_words().sub(" ", run[0])):
        is_katakana, is_hiragana = part.groups()
        letters = [part[0]] if is_katakana else CHARACTER.findall(part[0])
        is_particle = is_hiragana and len(letters) == 1
        if not is_particle and part[0] not in _chinese_function_words():
            words += map(str.__add__, letters, letters[1:] or [""])
    return BREAK.join([*words, ""])


@cache
def _chinese_function_words() -> set[str]:
    return stopwordsiso.stopwords("zh")


@cache
def _unspaced_function_words() -> regex.Pattern[str]:
    """These go before the pairs are made, or their halves would live on in them."""
    chinese = [word for word in _chinese_function_words() if len(word) > 1]
    thai = [fold(word) for word in stopwordsiso.stopwords("th") if len(word) > 2]
    japanese = [word for word in stopwordsiso.stopwords("ja") if len(word) > 1]
    words = [*chinese, *CHINESE_PARTICLES, *thai, *japanese, *JAPANESE_ENDINGS.split()]
    return regex.compile(r"\L<words>(?!\p{M})", words=words)
