"""One time axis for every chart, whether the periods are years or days."""

import json
from collections.abc import Iterable
from typing import Any

from textwake.reports.charts.parts import Spec, amount
from textwake.reports.results import Row

# The distances between ticks that look natural, in periods.
ROUND = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))
STEPS = {
    "quarter": (1, 2, *(4 * years for years in ROUND)),
    "month": (1, 2, 3, 6, *(12 * years for years in ROUND)),
}


class Timeline:
    """Period number `n` runs from `n - 0.5` to `n + 0.5`, so that its tick is under its middle."""

    def __init__(self, periods: Iterable[Row]) -> None:
        self._periods = list(periods)
        self._numbers = {row["period"]: row["period_no"] for row in self._periods}

    def start(self, period: str) -> float:
        return self._numbers[period] - 0.5

    def end(self, period: str) -> float:
        return self._numbers[period] + 0.5

    def fraction(self, period: str, among: list[str]) -> float:
        """How far along it lies between the first and the last of some periods."""
        first, last = self._numbers[min(among)], self._numbers[max(among)]
        return (self._numbers[period] - first) / max(1, last - first)

    def x(self, field: str, most_ticks: int = 14, **axis: Any) -> Spec:
        labels = {row["period_no"]: row["period"] for row in self._ticks(most_ticks)}
        return amount(
            field,
            scale={"domain": [-0.5, len(self._periods) - 0.5], "nice": False, "zero": False},
            axis={"values": list(labels), "labelExpr": f"{json.dumps(labels)}[datum.value]"} | axis,
        )

    def _ticks(self, most: int) -> list[Row]:
        steps = STEPS.get(self._periods[0]["unit"], ROUND)
        if len(self._periods[0]["period"]) > 4:  # longer labels than a year's
            most = most * 2 // 3
        step = next(step for step in steps if len(self._periods) <= step * most)
        return [row for row in self._periods if row["in_calendar"] % step == 0]
