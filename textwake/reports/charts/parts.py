"""What all charts share: the theme, the colors, and short ways to write an encoding."""

from collections.abc import Iterable
from typing import Any

from textwake.reports.results import Row

Spec = dict[str, Any]

# The values are in `styles/colors.css`, so charts follow the page into dark mode and print.
INK, MUTED, MARK, FAINT, GRID, PAPER = (
    f"var(--{name})" for name in ("ink", "muted", "mark", "faint", "grid", "paper")
)
HUES = ("rising", "peaked", "fading")
SHADES = 8
IS_WIDE = "room > 720"

THEME = {
    "aria": False,  # a chart has one description, rather than one for each of its marks
    "autosize": {"type": "fit-x", "contains": "padding"},
    "background": None,
    "font": "Inter, system-ui, -apple-system, Segoe UI, Roboto, Arial, sans-serif",
    "padding": 2,
    "view": {"stroke": None},
    "text": {"color": INK, "fontSize": 12},
    "axis": {
        "domainColor": MUTED,
        "gridColor": GRID,
        "tickColor": MUTED,
        "labelColor": MUTED,
        "labelFontSize": 11,
        "labelPadding": 4,
        "titleColor": MUTED,
        "titleFontSize": 12,
        "titleFontWeight": 400,
    },
    "axisX": {"grid": False, "labelSeparation": 10, "labelFlush": False},
    "axisY": {"domain": False, "ticks": False},
}


def colors(clusters: Iterable[Row]) -> dict[int, str]:
    """Each cluster's color: the hue says where it is heading, and the shade tells it apart."""
    hues = {
        row["cluster_id"]: row["trend"] if row["trend"] in HUES else "steady" for row in clusters
    }
    chosen = {}
    for hue in set(hues.values()):
        members = [cluster_id for cluster_id in hues if hues[cluster_id] == hue]
        # The steepest fall comes last, and should have its family's first and purest shade.
        for i, cluster_id in enumerate(members[::-1] if hue == "fading" else members):
            chosen[cluster_id] = f"var(--{hue}-{i % SHADES})"
    return {cluster_id: chosen[cluster_id] for cluster_id in hues}


def data(rows: Iterable[Row]) -> Spec:
    """Inline data, without the digits that no screen can show."""
    return {
        "values": [
            {key: round(v, 4) if isinstance(v, float) else v for key, v in row.items()}
            for row in rows
        ]
    }


def amount(field: str, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": None} | more


def literal(field: str) -> Spec:
    """A field that already holds the color."""
    return {"field": field, "type": "nominal", "scale": None}


def at(expression: str) -> Spec:
    return {"value": {"expr": expression}}


def tooltip(**titles: str) -> list[Spec]:
    return [{"field": field, "title": title} for field, title in titles.items()]


def haloed(mark: Spec, **layer: Any) -> list[Spec]:
    """Text that stays legible over other marks: an outline in the paper's color, then the text."""
    halo = {"stroke": PAPER, "strokeWidth": 3.5, "strokeJoin": "round", "strokeOpacity": 0.9}
    return [{"mark": {"type": "text"} | mark | extra, **layer} for extra in (halo, {})]


def look_up(rows: Iterable[Row], key: str, *fields: str) -> Spec:
    """Join in fields that would otherwise be repeated in every row of the data."""
    return {"lookup": key, "from": {"data": data(rows), "key": key, "fields": fields}}


def key(clusters: Iterable[Row]) -> list[Row]:
    color = colors(clusters)
    return [
        {"id": row["cluster_id"], "label": row["label"], "color": color[row["cluster_id"]]}
        for row in clusters
    ]
