"""Documents as dots, with similar ones close together."""

from statistics import median

from textwake.reports.charts import labels, parts
from textwake.reports.charts.parts import Spec, amount, literal
from textwake.reports.privacy import shorten
from textwake.reports.results import Result

HEIGHT = 600


def scatter(documents: Result, clusters: Result, periods: Result) -> Spec:
    """Stop 0 of the slider shows all documents, and the others those of each histogram bar."""
    bars = sorted({row["first_period"] for row in periods})
    stops = {row["period"]: bars.index(row["first_period"]) + 1 for row in periods}
    key = parts.key(clusters)
    # There are thousands of these, so the names are short.
    dots = [
        {
            "u": round(u, 3),
            "v": round(v, 3),
            "id": row["cluster_id"],
            "t": shorten(row["title"] or "Untitled", 110),
            "p": row["period"],
            "s": stops[row["period"]],
        }
        for row, u, v in zip(
            documents, _filling(documents, "x"), _filling(documents, "y"), strict=True
        )
    ]
    letters = 40 if len(key) <= 20 else 22
    names = [
        row
        | {"label": labels.first_terms(row["label"], letters)}
        | {axis: median(dot[axis] for dot in members) for axis in "uv"}
        for row in key
        if (members := [dot for dot in dots if dot["id"] == row["id"]])
    ]
    size = min(60, max(14, 60_000 / len(dots)))
    documents_layer = {
        "data": parts.data(dots),
        "transform": [parts.look_up(key, "id", "label", "color")],
        "mark": {
            "type": "circle",
            "size": {"expr": f"{size:.0f} * (datum.s == stop ? 2 : 1) * min(1, room / 700)"},
            "opacity": {"expr": "stop == 0 || datum.s == stop ? 0.9 : 0.07"},
        },
        "encoding": {
            "color": literal("color"),
            "tooltip": parts.tooltip(t="Document", p="When", label="Topic"),
        },
    }
    scale = {"domain": [-0.02, 1.02], "nice": False}
    return {
        "height": HEIGHT,
        "params": [{"name": "stop", "value": 0}],
        "encoding": {
            "x": amount("u", axis=None, scale=scale),
            "y": amount("v", axis=None, scale=scale),
        },
        "layer": [
            documents_layer,
            *parts.haloed(
                {"fontWeight": 600, "dx": labels.INSIDE},
                encoding={"text": {"field": "label"}},
                data=parts.data(labels.at_every_width(names, HEIGHT, may_move=True)),
                transform=[labels.FOR_THIS_WIDTH],
            ),
        ],
    }


def _filling(documents: Result, axis: str) -> list[float]:
    """Stretched to run from 0 to 1."""
    values = [row[axis] for row in documents]
    least, most = min(values), max(values)
    return [(value - least) / (most - least) if most > least else 0.5 for value in values]
