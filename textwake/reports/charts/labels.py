"""Place labels so that none covers another, which Vega-Lite has no means to do."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from textwake.reports.results import Row

RAISED = 12  # how far a label stands above its dot, in pixels
MOVES = (0, 8, -8, 16, -16, 24, -24)
WIDTHS = (340, 640, 1000, 100_000)

# For a layer of `at_every_width`: keep the labels for this width, and push them inside the chart.
FOR_THIS_WIDTH = {"filter": "datum.least <= room && room < datum.most"}
INSIDE = {"expr": "clamp(datum.u * width, datum.half, width - datum.half) - datum.u * width"}


def width(text: str) -> float:
    """Roughly, in pixels."""
    return sum(12 if unicodedata.east_asian_width(c) in "WF" else 6.3 for c in text) + 6


def first_terms(label: str, length: int) -> str:
    terms = label.split(", ")
    while len(terms) > 1 and len(", ".join(terms)) > length:
        terms.pop()
    return ", ".join(terms)


def ways_to_write(label: str) -> list[list[str]]:
    """As lists of lines, best first: whole, a term to a line, and then shorter and shorter."""
    terms = label.split(", ")
    stacked = [f"{term}," for term in terms[:-1]] + terms[-1:]
    return [[label], stacked, [first_terms(label, 18)], terms[:1]]


def fitting(
    rows: Sequence[Row], across: int, down: int, above_dots: bool = False, may_move: bool = False
) -> list[Row]:
    """The rows whose `label` has room, the first ones by preference.

    `u` and `v` give its middle, as fractions of the width and height.
    """
    # Each box is its middle and half its size. Lowering the dots is the same as raising the labels.
    taken = [(row["u"] * across, row["v"] * down - RAISED, 4.0, 4) for row in rows if above_dots]
    kept = []
    for row in rows:
        half = width(row["label"]) / 2
        x = min(max(row["u"] * across, half), across - half)
        for y in (row["v"] * down + move for move in (MOVES if may_move else (0,))):
            if all(abs(x - a) > half + dx or abs(y - b) > 7 + dy for a, b, dx, dy in taken):
                taken.append((x, y, half, 8))
                kept.append(row | {"half": half, "v": y / down})
                break
    return kept


def at_every_width(rows: Sequence[Row], down: int, **how: bool) -> list[Row]:
    """The fitting labels for a phone, a tablet and a desk. A phone gets shorter ones."""
    short = [row | {"label": first_terms(row["label"], 16)} for row in rows]
    return [
        row | {"least": 0 if least == WIDTHS[0] else least, "most": most}
        for least, most in pairwise(WIDTHS)
        for row in fitting(short if least == WIDTHS[0] else rows, least - 30, down, **how)
    ]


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
