"""Undo what typesetting did to paragraphs: running heads, broken lines and broken words."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_EDGE_LINES = 3  # at the top and at the foot of a page, where running heads stand
_RUNNING_SHARE = 0.3  # of the pages; left and right pages often have different heads
_CHAPTER_PAGES = 3  # enough for a head with a number in it, since it may change with the chapter
_WIDE_GAP = 1.4  # times the usual distance between lines
_INDENT = 6  # points
_SHORT_LINE = 0.85  # of the usual width
_SENTENCE_END = re.compile(r"[.!?:。！？؟।][\"'’”»)\]」]*\d{0,3}$")
_PAGE_NUMBER = re.compile(r"[-– ]*\d{1,4}[-– ]*")
_BREAK = "\ufffe"  # no character, so it can stand for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"\b(\w+){_BREAK}(\w+)")
_UNSPACED = "\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Thai, Lao, Chinese, Japanese
_UNSPACED_JOINT = re.compile(rf"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Line(NamedTuple):
    """Its place is in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    height: float


def paragraphs(pages: list[list[Line]]) -> list[str]:
    lines = [line for page in _without_running_heads(pages) for line in page]
    if not lines:
        return []
    drops = [above.height - below.height for above, below in pairwise(lines)]
    usual_drop = median([drop for drop in drops if drop > 1] or [0])
    usual_width = _usual_width(lines)
    parts = [lines[0].text]
    for above, below in pairwise(lines):
        parts.append("\n\n" if _starts_paragraph(above, below, usual_drop, usual_width) else "\n")
        parts.append(below.text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), "".join(parts))
    text = _UNSPACED_JOINT.sub("", _with_whole_words(text))
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """A running head recurs at the edge of many pages, at one height, but for its numbers."""

    def form(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.height)

    edges = []
    for page in pages:
        by_height = sorted(page, key=lambda line: line.height)
        edges.append({*by_height[:_EDGE_LINES], *by_height[-_EDGE_LINES:]})
    n_pages = Counter(shape for edge in edges for shape in set(map(form, edge)))
    least = max(2, _RUNNING_SHARE * len(pages))

    def is_head(line: Line) -> bool:
        text, _ = shape = form(line)
        is_chapter_head = "#" in text and n_pages[shape] >= _CHAPTER_PAGES
        return n_pages[shape] >= least or is_chapter_head or bool(_PAGE_NUMBER.fullmatch(line.text))

    kept = [
        [line for line in page if not (line in edge and is_head(line))]
        for page, edge in zip(pages, edges, strict=True)
    ]
    return kept if any(kept) else pages


def _usual_width(lines: list[Line]) -> float:
    """The median over characters, since tables and formulas make many short lines."""
    widths = [abs(line.right - line.left) for line in lines]
    return median(
        width
        for width, line in zip(widths, lines, strict=True)
        for _ in range(1 + len(line.text) // 10)
    )


def _starts_paragraph(above: Line, below: Line, usual_drop: float, usual_width: float) -> bool:
    drop = above.height - below.height
    ends_sentence = bool(_SENTENCE_END.search(above.text))
    if below.text[0].islower() and not ends_sentence:
        return False
    is_indented = drop > 0 and below.left - above.left > _INDENT
    is_short = abs(above.right - above.left) < _SHORT_LINE * usual_width
    return drop > _WIDE_GAP * usual_drop or (ends_sentence and (is_indented or is_short))


def _with_whole_words(text: str) -> str:
    """A broken word is spelled as it is elsewhere in the text, with its hyphen or without.

    Where it stands nowhere else, the other breaks show whether this text is hyphenated at all.
    """
    text = re.sub(r"(?<=\w)[-‐\xad]\n(?=\w)", _BREAK, text)
    if _BREAK not in text:
        return text
    lowered = _BROKEN_WORD.sub(" ", text).lower()
    words = Counter(re.findall(r"\w+", lowered))
    compounds = Counter(re.findall(r"\b(?=(\w+-\w+))", lowered))

    def lead_of_joined(head: str, tail: str) -> int:
        return words[(head + tail).lower()] - compounds[f"{head}-{tail}".lower()]

    leads = [lead_of_joined(*halves) for halves in _BROKEN_WORD.findall(text)]
    is_hyphenated = sum(lead > 0 for lead in leads) >= sum(lead < 0 for lead in leads)

    def mended(found: re.Match[str]) -> str:
        head, tail = found.groups()
        lead = lead_of_joined(head, tail)
        could_be_one = (head + tail).isalpha() and (tail[0].islower() or head.isupper())
        is_one = lead > 0 or (lead == 0 and is_hyphenated and could_be_one)
        return head + tail if is_one else f"{head}-{tail}"

    return _BROKEN_WORD.sub(mended, text).replace(_BREAK, "-")
