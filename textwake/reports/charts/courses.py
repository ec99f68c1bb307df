"""One topic's or phrase's share over time, with the figures that the text quotes drawn on it."""

from collections.abc import Iterable, Sequence

from textwake.reports import prose
from textwake.reports.charts import parts
from textwake.reports.charts.palette import Palette
from textwake.reports.charts.parts import INK, MARK, MUTED, Chart, Spec, amount, literal
from textwake.reports.charts.timeline import Timeline
from textwake.reports.results import Result, Row

HEADROOM = 16  # for the label of the tallest mark
OF_SUBJECT = {"filter": "datum.id == subject"}
TOP = {"expr": "tops[subject]"}
LEVELS = "The lines are the early and the late share."
TREND_COLORS = {"rising": "var(--rising)", "fading": "var(--fading)"}


def of_topics(clusters: Result, bars: Result, palette: Palette, time: Timeline) -> Chart:
    by_topic = grouped(bars, "cluster_id")
    courses = [
        row | {"id": topic, "color": palette.color(topic), "bars": by_topic[topic]}
        for topic, [row] in grouped(clusters, "cluster_id").items()
    ]
    note = parts.sentences(len(time.bars) > 1 and LEVELS, time.note())
    subjects = {row["cluster_id"]: row["label"] for row in clusters}
    spec = _spec(courses, time, height=130)
    return Chart(
        "share of the documents", note, time.span, spec, [bars], subjects=subjects, is_small=True
    )


def of_phrase(phrase: str, bars: Result, trend: Row, time: Timeline) -> Chart:
    """`trend` is its row of `term_trends`, or empty."""
    color = TREND_COLORS.get(trend.get("trend", ""), MARK)
    spec = _spec([trend | {"id": 0, "color": color, "bars": bars.rows}], time, height=70)
    note = parts.sentences("A singular includes its plural.", trend and LEVELS, time.note())
    return Chart(
        f"Share of the documents that use “{phrase}”", note, time.span, spec, [bars], is_small=True
    )


def peak(bars: Sequence[Row], peak_period: str, time: Timeline) -> Row:
    """The top of the hill that `peak_period` is on. A taller bar elsewhere is chance."""
    solid = _solid(bars, time)
    shares = [row["share"] or 0 for row in solid]
    at = max(0, sum(row["first_period"] <= peak_period for row in solid) - 1)
    while True:
        tallest_near = max(range(len(solid))[max(0, at - 1) : at + 2], key=shares.__getitem__)
        if shares[tallest_near] <= shares[at]:
            return time.bar_of[solid[at]["first_period"]] | {"share": shares[at]}
        at = tallest_near


def _solid(bars: Sequence[Row], time: Timeline) -> Sequence[Row]:
    """The bars that have documents enough to be read, or all if none has."""
    return [row for row in bars if not time.bar_of[row["first_period"]]["pale"]] or bars


def grouped(rows: Iterable[Row], column: str) -> dict[int, list[Row]]:
    groups: dict[int, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def level_layers(levels: list[Row]) -> list[Spec]:
    """Each has a `text`, which stands at `x` and `y`, and perhaps a line from `start` to `end`."""
    shared = {"data": parts.data(levels), "transform": [OF_SUBJECT]}
    line = {
        "mark": {"type": "rule", "color": INK, "strokeWidth": 1.3},
        "encoding": {"x": amount("start"), "x2": {"field": "end"}, "y": amount("y")},
    }
    text = {"align": {"expr": "datum.align"}, "dy": -8, "fontSize": 11, "fontWeight": 600}
    encoding = {"x": amount("x"), "y": amount("y"), "text": {"field": "text"}}
    return [shared | line, *parts.haloed(text, encoding=encoding, **shared)]


def _spec(courses: list[Row], time: Timeline, height: int) -> Spec:
    """A pale bar does not set the axis. If it is taller, it ends at the top, in a triangle."""
    rows, levels, tops = [], [], {}
    for course in courses:
        own_levels = _levels(course, time)
        shares = [row["share"] or 0 for row in _solid(course["bars"], time)]
        top = max([*shares, *(level["y"] for level in own_levels)])
        tops[course["id"]] = top = top or max(row["share"] or 0 for row in course["bars"]) or 1
        levels += [level | {"id": course["id"]} for level in own_levels]
        rows += [
            {
                "id": course["id"],
                "bar": time.bar_of[row["first_period"]]["bar"],
                "n": row["n_documents"],
                "y": min(row["share"], top),
                "share": prose.percent(row["share"]),
            }
            | ({"cut": True} if row["share"] > top else {})
            for row in course["bars"]
            if row["share"] is not None
        ]
    scale = parts.between(0, TOP, range=[{"expr": "height"}, HEADROOM])
    axis = {"format": ".2~%", "tickCount": {"expr": "height / 45"}, "minExtent": 30}
    bars = {
        "mark": {"type": "rect"} | parts.OUTLINE,
        "encoding": {
            "x": time.x("start", most_ticks=7),
            "x2": {"field": "end"},
            "y": amount("y", scale=scale, axis=axis),
            "y2": {"datum": 0},
            "color": literal("color"),
            "fillOpacity": {"condition": {"test": "datum.pale", "value": 0.35}, "value": 1},
            "tooltip": parts.tooltip(when="When", n="Documents", share="Share"),
        },
    }
    tips = {
        "transform": [
            {"filter": "datum.cut"},
            {"calculate": "(datum.start + datum.end) / 2", "as": "x"},
        ],
        "mark": {"type": "point", "shape": "triangle", "filled": True, "color": MUTED, "size": 40},
        "encoding": {"x": amount("x"), "y": amount("y")},
    }
    colors = [{"id": course["id"], "color": course["color"]} for course in courses]
    drawn = {
        "data": parts.data(rows),
        "transform": [OF_SUBJECT, parts.look_up(colors, "id"), parts.look_up(time.bars, "bar")],
        "layer": [bars, tips],
    }
    return {
        "height": height,
        "params": [{"name": "tops", "value": tops}],
        "layer": [drawn, *level_layers(levels)],
    }


def _levels(course: Row, time: Timeline) -> list[Row]:
    if course.get("early_share") is None or course.get("late_share") is None:
        return []
    end = time.end_of_complete()
    early = {"start": 0, "end": time.end(course["early_until"]), "x": 0, "align": "left"}
    late = {"start": time.start(course["late_from"]), "end": end, "x": end, "align": "right"}
    levels: list[Row] = [early | {"y": course["early_share"]}, late | {"y": course["late_share"]}]
    if course.get("robust_trend") == "peaked":
        highest = peak(course["bars"], course["peak_period"], time)
        middle = (highest["start"] + highest["end"]) / 2
        levels.append({"x": middle, "align": "center", "y": highest["share"]})
    return [level | {"text": prose.percent(level["y"])} for level in levels]
