"""Place labels so that none covers another, which Vega-Lite has no means to do."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from textwake.reports.charts import parts
from textwake.reports.charts.parts import Spec
from textwake.reports.privacy import shorten
from textwake.reports.results import Row

# How far above its place a label may stand, in pixels, best first.
BY_DOTS = (14, -14)
ON_PLACES = (0, 8, -8, 16, -16, 24, -24)
HALF_LINE = 7
HALF_DOT = 4
# Labels are placed anew for a chart that is at least this wide.
WIDTHS = (320, 620, 860, 100_000)
AXIS_WIDTH = 45
GIVEN_NAME = re.compile(r"[A-Z-]{1,3}|.*\.")  # as references write one after the surname


@lru_cache(maxsize=1000)  # a label is measured for each width and year of a chart
def width(text: str) -> float:
    """In pixels at a size of 12, and rather too much than too little."""
    return sum(map(_letter_width, text)) + 6


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW▲▼":
        return 11.5
    if letter in " ,.'-fijlrtI":
        return 4
    return 8.7 if letter.isupper() else 6.9


def first_terms(label: str, length: int) -> str:
    terms = label.split(", ")
    while len(terms) > 1 and len(", ".join(terms)) > length:
        terms.pop()
    return ", ".join(terms)


def wrapped(label: str, pixels: float, most_lines: int) -> list[str]:
    """As lines. If there would be too many, it loses whole terms from its end."""
    lines: list[str] = []
    for word in label.split():
        if lines and width(f"{lines[-1]} {word}") <= pixels:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    if len(lines) > most_lines and ", " in label:
        return wrapped(label.rpartition(", ")[0], pixels, most_lines)
    return lines or [""]


def centered(line_height: int) -> Spec:
    """The `dy` that puts the middle of a row's `lines` at its place."""
    return {"expr": f"(1 - length(datum.lines)) * {line_height / 2}"}


def work(label: str | None, year: float | None) -> str:
    """`Binford 1981`, from a reference that starts with its first author."""
    author = (label or "").split(",")[0]
    words = author.split()
    while len(words) > 1 and GIVEN_NAME.fullmatch(words[-1]):
        words.pop()
    name = " ".join(words)
    name = shorten(name.title() if name.isupper() else name, 22)
    dated = "" if year is None else f"{year:.0f}"
    return name if name == dated else f"{name} {dated}".strip()


def fitting(rows: Sequence[Row], across: int, down: int, lifts: Sequence[int]) -> list[Row]:
    """The rows whose `label` has room, the first ones by preference, each with its `lift`.

    `u` and `v` give a row's place, as fractions of the width and height. Labels that never stand on
    their places belong to dots, and keep clear of all of them.
    """
    # Each box is its middle and half its size.
    taken: list[tuple[float, float, float, float]] = []
    if 0 not in lifts:
        taken = [(row["u"] * across, row["v"] * down, HALF_DOT, HALF_DOT) for row in rows]
    kept = []
    for row in rows:
        half = width(row["label"]) / 2
        x = min(max(row["u"] * across, half), across - half)
        for lift in lifts:
            y = row["v"] * down + lift
            if 0 < y < down and all(
                abs(x - a) > half + dx or abs(y - b) > HALF_LINE + dy for a, b, dx, dy in taken
            ):
                taken.append((x, y, half, HALF_LINE))
                kept.append(row | {"half": round(half), "lift": lift})
                break
    return kept


def at_every_width(rows: Sequence[Row], down: int, lifts: Sequence[int]) -> list[Row]:
    """The fitting labels for a phone, a tablet and a desk. A phone gets shorter ones."""
    short = [row | {"label": first_terms(row["label"], 16)} for row in rows]
    return [
        row | {"least": 0 if least == WIDTHS[0] else least, "most": most}
        for least, most in pairwise(WIDTHS)
        for row in fitting(short if least == WIDTHS[0] else rows, least - AXIS_WIDTH, down, lifts)
    ]


def layers(placed: list[Row], style: Spec, *filters: Spec) -> list[Spec]:
    """Draw those of `at_every_width` that are for this width, pushed inside the chart."""
    inside = "clamp(datum.u * width, datum.half, width - datum.half) - datum.u * width"
    mark = style | {"dx": {"expr": inside}, "dy": {"expr": "-datum.lift"}}
    drawn = {
        "data": parts.data(placed),
        "transform": [*filters, {"filter": "datum.least <= room && room < datum.most"}],
        "layer": parts.haloed(mark, encoding={"text": {"field": "label"}}),
    }
    return [drawn] if placed else []


def spread(wanted: Sequence[float], gap: float, length: float) -> list[float]:
    """Move ascending positions as little as possible, to lie `gap` apart between 0 and `length`.

    With the gaps taken out this is isotonic regression, solved by pooling adjacent violators.
    """
    pools: list[list[float]] = []
    for i, position in enumerate(wanted):
        pools.append([position - i * gap])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    last_start = length - gap * (len(wanted) - 1)
    starts = [max(0, min(fmean(pool), last_start)) for pool in pools for _ in pool]
    return [start + i * gap for i, start in enumerate(starts)]
