"""Each cluster's course: whether it rose or faded, when it peaked, and when it was born."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from textwake.analysis.clusters import stretches

STEPS = 24
LEAST_STEP = 10  # documents
LEAST_RATIO = 1.25  # a smaller change is no trend, however certain
TURN_RATIO = 1.5  # the least rise to a peak, and the least depth of a dip
PEAK_RATIO = 2  # a rise this steep to a peak matters more than the change from end to end
LEVEL_RATIO = 3  # a dip between ends more unequal than this is a detail of a rise or fall
BIRTH_RATIO = 2.5  # a cluster is born if its peak is this many times its share before the rise
LASTING_RATIO = 2  # and if its mean share ever after is this many times that
RAMP_STEPS = 80
LEAST_FOR_DISPERSION = 8  # periods
MEDIAN_CHI_SQUARE = 0.455
LEAST_LEAD = 2  # periods by which a founder may come before the birth
LEAD_SHARE = 0.05  # or this share of all periods
FIRST_MEMBERS = 5  # from the birth on, at least these may be founders
FIRST_SHARE = 0.02  # or this share of all members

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

    def times(self, other: "Share") -> float:
        """The ratio of the shares, or 0 unless this one is shown to be the larger."""
        return self.value / max(other.value, 1e-12) if self.minus(other)[0] > 0 else 0.0


def courses(counts: np.ndarray) -> list[Course]:
    """`counts` has a row for each cluster and a column for each period."""
    totals = counts.sum(axis=0)
    edges = stretches.cut(totals, STEPS, min(LEAST_STEP, max(1, totals.sum() // 4)))
    if len(edges) < 3:
        edges = stretches.cut(totals, 2)
    if len(edges) < 3:
        return [Course(peak_no=int(totals.argmax()), birth_note=ONE_PERIOD)] * len(counts)
    n_clusters, spread = len(counts), np.sqrt(_dispersion(counts))
    # A peak or dip is the pick of many runs of steps, so it must stand out further.
    z, turn_z = (spread * critical_z(n) for n in (n_clusters, n_clusters * (len(edges) - 1)))
    return [_course(row, totals, edges, z, turn_z) for row in counts]


def critical_z(n_tests: int) -> float:
    """Bonferroni: with this z, the chance that any of the two-sided tests errs is 5%."""
    return NormalDist().inv_cdf(1 - 0.025 / n_tests)


def about_birth(periods: np.ndarray, birth: int, n_periods: int) -> np.ndarray:
    """Which members, given their periods in rising order, may be founders.

    Founders write before the rise that they cause, so the span starts a little before it.
    """
    lead = max(LEAST_LEAD, round(LEAD_SHARE * n_periods))
    n_first = max(FIRST_MEMBERS, round(FIRST_SHARE * len(periods)))
    last = periods[periods >= birth][:n_first].max(initial=birth + lead // 2)
    return (periods >= birth - lead) & (periods <= last)


def wilson(n: np.ndarray, total: np.ndarray, z: float) -> tuple[np.ndarray, np.ndarray]:
    half = z * np.sqrt(n * (total - n) / np.maximum(total, 1) + z * z / 4)
    return (n + z * z / 2 - half) / (total + z * z), (n + z * z / 2 + half) / (total + z * z)


def _course(
    counts: np.ndarray, totals: np.ndarray, edges: np.ndarray, z: float, turn_z: float
) -> Course:
    def share(start: int, stop: int, z: float = z) -> Share:
        return Share.of(counts[start:stop].sum(), totals[start:stop].sum(), z)

    quarter = max(1, round((len(edges) - 1) / 4))
    early_stop, late_start = edges[quarter], edges[-1 - quarter]
    early, late = share(0, early_stop), share(late_start, len(totals))
    high, low = _extremes(counts, totals, edges, z)
    peak_ratio = dip_ratio = 0.0
    if high[0] > 0 and high[1] < len(totals):
        # A peak and its slope may fill much of a quarter, so the ends are taken further out.
        before = share(0, min(high[0], early_stop))
        after = share(max(high[1], edges[-1 - (quarter + 1) // 2]), len(totals))
        top = share(*high, turn_z)
        if share(*high).times(after) >= LEAST_RATIO and 2 * after.value <= top.value + before.value:
            peak_ratio = min(top.times(before), top.times(early))
    if low[0] > 0 and low[1] < len(totals):
        dip_ratio = min(side.times(share(*low, turn_z)) for side in (early, late))
    trend = _trend(early, late, peak_ratio, dip_ratio)
    peak = high[0] + int(wilson(counts[slice(*high)], totals[slice(*high)], 2)[0].argmax())
    birth = _take_off(counts[: high[1]], totals[: high[1]])
    is_born = (
        trend in ("rising", "peaked")
        and birth >= edges[1]
        and share(*high).times(share(0, birth)) >= BIRTH_RATIO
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


def _trend(early: Share, late: Share, peak: float, dip: float) -> str:
    """`peak` is the ratio of a rise that was then half undone; `dip` is a dip's lesser side."""
    are_level = max(early.value, late.value) < LEVEL_RATIO * min(early.value, late.value)
    shown = {
        "peaked": peak >= PEAK_RATIO,
        "dipped": dip >= TURN_RATIO and are_level,
        "rising": late.times(early) >= LEAST_RATIO,
        "fading": early.times(late) >= LEAST_RATIO,
    }
    return next(filter(shown.get, shown), "peaked" if peak >= TURN_RATIO else "steady")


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


def _take_off(counts: np.ndarray, totals: np.ndarray) -> int:
    """The first period with a member on the ramp, in the best fit of a level, a ramp and a level.

    Stray old members are part of the first level. The fit is on the scale of square roots, where
    noise is even, so that a rise from nothing is seen early.
    """
    edges = stretches.cut(totals, RAMP_STEPS)
    if len(edges) < 3:
        return 0
    n, total = np.add.reduceat(counts, edges[:-1]), np.add.reduceat(totals, edges[:-1])
    roots, weights = np.sqrt((n + 0.375) / (total + 0.75)), total / total.sum()
    foot, top = np.triu_indices(len(n), 1)
    ramps = ((np.arange(len(n)) - foot[:, None]) / (top - foot)[:, None]).clip(0, 1)
    ramps -= (ramps @ weights)[:, None]
    fits = ramps @ (weights * roots) / np.sqrt(ramps**2 @ weights)
    start = edges[1 + foot[fits.argmax()]]
    return int(start + np.argmax(counts[start:] > 0))
