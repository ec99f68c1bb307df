"""Each cluster's course: whether it rose or faded, when it peaked, and when it was born."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from textwake.analysis.clusters import stretches

STEPS = 24
LEAST_STEP = 10  # documents
LEAST_RATIO = 1.25  # a smaller change is no trend, however certain
TURN_RATIO = 1.5  # a peak or dip stands this far from both ends
BIRTH_RATIO = 2.5  # a cluster is born if its peak is this many times its share before the rise
LASTING_RATIO = 2  # and if its mean share ever after is this many times that
TAKE_OFF = 0.1  # the part of that rise at which it counts as started
LEAST_FOR_DISPERSION = 8  # periods
MEDIAN_CHI_SQUARE = 0.455
LEAST_LEAD = 2  # periods by which a founder may come before the birth
LEAD_SHARE = 0.05  # or this share of all periods
FIRST_MEMBERS = 5

ONE_PERIOD = "The collection has only one period."
ESTABLISHED = "Already established when the collection begins, so its founders are not in it."
UNCLEAR = "Its share has no clear start: it may be older than the collection."


@dataclass(frozen=True)
class Course:
    """Periods are numbers. All that is not known is None."""

    trend: str | None = None
    early_share: float | None = None
    late_share: float | None = None
    change_lower: float | None = None
    change_upper: float | None = None
    early_until_no: int | None = None
    late_from_no: int | None = None
    peak_no: int | None = None
    birth_no: int | None = None
    birth_note: str | None = None


@dataclass(frozen=True)
class Share:
    value: float
    lower: float
    upper: float

    @classmethod
    def of(cls, n: Any, total: Any, z: float) -> "Share":
        return cls(float(n / total), *map(float, wilson(n, total, z)))

    def minus(self, other: "Share") -> tuple[float, float]:
        """Newcombe's interval for the difference."""
        change = self.value - other.value
        return (
            change - np.hypot(self.value - self.lower, other.upper - other.value),
            change + np.hypot(self.upper - self.value, other.value - other.lower),
        )

    def exceeds(self, other: "Share", ratio: float) -> bool:
        return self.minus(other)[0] > 0 and self.value >= ratio * other.value


def courses(counts: np.ndarray) -> list[Course]:
    """`counts` has a row for each cluster and a column for each period."""
    totals = counts.sum(axis=0)
    edges = stretches.cut(totals, STEPS, min(LEAST_STEP, max(1, totals.sum() // 4)))
    if len(edges) < 3:
        edges = stretches.cut(totals, 2)
    if len(edges) < 3:
        return [Course(peak_no=int(totals.argmax()), birth_note=ONE_PERIOD)] * len(counts)
    # Bonferroni: the chance that any of the clusters gets a false trend is 5%.
    z = NormalDist().inv_cdf(1 - 0.025 / len(counts)) * np.sqrt(_dispersion(counts))
    return [_course(row, totals, edges, z) for row in counts]


def about_birth(periods: np.ndarray, birth: int, n_periods: int) -> np.ndarray:
    """Which members, given their periods in rising order, may be founders.

    Founders write before the rise that they cause, so the span starts a little before it.
    """
    lead = max(LEAST_LEAD, round(LEAD_SHARE * n_periods))
    last = periods[periods >= birth][:FIRST_MEMBERS].max(initial=birth + lead // 3)
    return (periods >= birth - lead) & (periods <= last)


def wilson(n: np.ndarray, total: np.ndarray, z: float) -> tuple[np.ndarray, np.ndarray]:
    half = z * np.sqrt(n * (total - n) / np.maximum(total, 1) + z * z / 4)
    return (n + z * z / 2 - half) / (total + z * z), (n + z * z / 2 + half) / (total + z * z)


def _course(counts: np.ndarray, totals: np.ndarray, edges: np.ndarray, z: float) -> Course:
    def share(start: int, stop: int) -> Share:
        return Share.of(counts[start:stop].sum(), totals[start:stop].sum(), z)

    quarter = max(1, round((len(edges) - 1) / 4))
    early_stop, late_start = edges[quarter], edges[-1 - quarter]
    early, late = share(0, early_stop), share(late_start, len(totals))
    high, low = _extremes(counts, totals, edges, z)
    ends = [early, late]

    def is_inside(start: int, stop: int) -> bool:
        return start > 0 and stop < len(totals)

    if is_inside(*high) and all(share(*high).exceeds(end, TURN_RATIO) for end in ends):
        trend = "peaked"
    elif is_inside(*low) and all(end.exceeds(share(*low), TURN_RATIO) for end in ends):
        trend = "dipped"
    elif late.exceeds(early, LEAST_RATIO):
        trend = "rising"
    else:
        trend = "fading" if early.exceeds(late, LEAST_RATIO) else "steady"

    peak = high[0] + int(wilson(counts[slice(*high)], totals[slice(*high)], 2)[0].argmax())
    birth = _take_off(counts[: high[1]], totals[: high[1]], share(*high).value)
    is_born = (
        birth >= edges[1]
        and share(*high).exceeds(share(0, birth), BIRTH_RATIO)
        and _mean_share(counts[birth:], totals[birth:]) >= LASTING_RATIO * share(0, birth).value
    )
    was_there = LASTING_RATIO * early.value >= _mean_share(counts, totals)
    return Course(
        trend,
        early.value,
        late.value,
        *late.minus(early),
        early_until_no=int(np.flatnonzero(totals[:early_stop])[-1]),
        late_from_no=int(late_start),
        peak_no=peak,
        birth_no=birth if is_born else None,
        birth_note=None if is_born else ESTABLISHED if was_there else UNCLEAR,
    )


def _mean_share(counts: np.ndarray, totals: np.ndarray) -> float:
    return float(np.average(counts / np.maximum(totals, 1), weights=stretches.weights(totals)))


def _extremes(
    counts: np.ndarray, totals: np.ndarray, edges: np.ndarray, z: float
) -> tuple[tuple[int, int], tuple[int, int]]:
    """The runs of periods in which the share is most surely high, and most surely low."""
    starts, stops = (edges[side] for side in np.triu_indices(len(edges), 1))
    n, total = (np.append(0, values.cumsum()) for values in (counts, totals))
    lower, upper = wilson(n[stops] - n[starts], total[stops] - total[starts], z)
    high, low = lower.argmax(), upper.argmin()
    return (starts[high], stops[high]), (starts[low], stops[low])


def _dispersion(counts: np.ndarray) -> float:
    """How many times more the shares jump about than independent documents would make them.

    Special issues and the passages of one speech come in lumps. Second differences leave a smooth
    trend out of the measure, and their median leaves out a sudden rise.
    """
    counts = counts[:, counts.any(axis=0)]
    totals = counts.sum(axis=0)
    if len(totals) < LEAST_FOR_DISPERSION:
        return 1.0
    angles = 2 * np.arcsin(np.sqrt((counts + 0.375) / (totals + 0.75)))  # of variance 1 / totals
    jumps = np.diff(angles, 2) ** 2 / np.convolve(1 / totals, [1, 4, 1], "valid")
    is_present = counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:] > 0
    return max(1.0, float(np.median(jumps[is_present])) / MEDIAN_CHI_SQUARE)


def _take_off(counts: np.ndarray, totals: np.ndarray, peak: float) -> int:
    """Go back from halfway up the rise, while the share stands clear of all that came before.

    The share is that of the best fit that never falls, so strays and passing bumps are averaged.
    """
    filled = np.flatnonzero(totals)
    counts, totals = counts[filled], totals[filled]
    fitted = _isotonic(counts, totals)
    before = np.append(fitted[0], (counts.cumsum() / totals.cumsum())[:-1])
    before = before[np.searchsorted(fitted, fitted)]  # a level stretch is judged as a whole
    risen = (fitted - before) / np.maximum(peak - before, 1e-12)
    birth = int(np.argmax(risen >= 0.5))
    while birth > 0 and risen[birth - 1] > TAKE_OFF:
        birth -= 1
    return int(filled[birth]) if birth else 0


def _isotonic(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Pool each period with those before it until the shares never fall."""
    pools: list[tuple[int, int, int]] = []
    for n, total in zip(counts.tolist(), totals.tolist(), strict=True):
        length = 1
        while pools and pools[-1][0] * total >= n * pools[-1][1]:
            last = pools.pop()
            n, total, length = n + last[0], total + last[1], length + last[2]
        pools.append((n, total, length))
    return np.repeat([n / total for n, total, _ in pools], [length for *_, length in pools])
