"""Every chart by its name, for the report's templates and for saved figures alike."""

import textwrap
from collections.abc import Callable
from functools import cached_property

from textwake import sql
from textwake.errors import TextwakeError
from textwake.reports.charts import (
    bursts,
    courses,
    flows,
    histograms,
    impact,
    maps,
    networks,
    parts,
    years,
)
from textwake.reports.charts.names import NAMES
from textwake.reports.charts.palette import Palette
from textwake.reports.charts.parts import Chart, Spec
from textwake.reports.charts.timeline import Timeline
from textwake.reports.results import Queries, Result, Row

SAVED_WIDTH = 900
SAVED_HEIGHT = 260  # of a chart that is small in a page
MARGIN = 18
NOTE_LETTER = 6  # about the width of a letter of a note, in pixels


class MissingChartError(TextwakeError):
    """The database has nothing to draw for a chart. A report leaves it out."""


class Charts:
    """Makes each chart once, and only if it is asked for."""

    theme = parts.THEME

    def __init__(self, query: Queries) -> None:
        self._query = query
        self.used: dict[str, Chart] = {}

    def make(self, name: str, phrase: str = "") -> Chart:
        makers: dict[str, Callable[[], Chart]] = {
            "topic-shares": lambda: histograms.shares(*self._over_time()),
            "topic-counts": lambda: histograms.counts(*self._over_time()),
            "topic-course": lambda: courses.of_topics(*self._over_time()),
            "topic-impact": self._topic_impact,
            "topic-flows": self._flows,
            "bursts": self._bursts,
            "phrase": lambda: self._phrase(phrase),
            "document-map": self._map,
            "prevalence-impact": self._prevalence_impact,
            "output": self._output,
            "reference-years": self._reference_years,
            "coauthors": lambda: self._network("authors", "no leading authors wrote together"),
            "cocitation": lambda: self._network("cocitation", "no works are cited together"),
        }
        if name not in makers:
            raise TextwakeError(f"There is no chart {name}: choose from {', '.join(NAMES)}.")
        return makers[name]()

    def use(self, name: str, phrase: str = "") -> str | None:
        """Put a chart among those that a page `used`, and give its key there if it has data."""
        key = f"{name}: {phrase}" if phrase else name
        if key not in self.used:
            try:
                self.used[key] = self.make(name, phrase)
            except MissingChartError:
                return None
        return key

    def color(self, topic: int) -> str:
        return self._palette.color(topic)

    def peak(self, topic: int) -> Row:
        """`when` and `share` of the bar at a topic's peak, for a text that stands by its chart."""
        [course] = self._clusters().having(cluster_id=topic)
        bars = self._query("cluster_bars").having(cluster_id=topic)
        return courses.peak(bars, course["peak_period"], self._time)

    @staticmethod
    def frame(chart: Chart, width: int = SAVED_WIDTH) -> Spec:
        """What a specification needs to stand alone, but for its title's text and its period."""
        note = textwrap.wrap(chart.note, (width - 2 * MARGIN) // NOTE_LETTER)
        return {
            "width": max(width, chart.least_width + 2 * MARGIN),
            "height": SAVED_HEIGHT if chart.is_small else chart.spec["height"],
            "padding": MARGIN,
            "background": parts.PAPER,
            "title": {"subtitle": note},
        }

    @cached_property
    def _stages(self) -> dict[str, Row]:
        return {row["stage"]: row for row in self._query("stages")}

    @cached_property
    def _time(self) -> Timeline:
        return Timeline(self._rows("periods", "no document has both a text and a time"))

    @cached_property
    def _palette(self) -> Palette:
        return Palette(self._query("chart_clusters") if "clusters" in self._stages else [])

    def _require(self, stage: str) -> None:
        if stage not in self._stages:
            raise MissingChartError(
                f"This chart needs the stage {stage}: run textwake analyze DB --only {stage}."
            )

    def _rows(self, file: str, lack: str, name: str = "", **values: str) -> Result:
        result = self._query(file, name, **values)
        if not result:
            raise MissingChartError(f"There is nothing to draw: {lack}.")
        return result

    def _clusters(self) -> Result:
        self._require("clusters")
        return self._rows("chart_clusters", "there are no topics")

    def _cited_topics(self) -> Result:
        self._require("topics")
        if not self._stages["topics"]["details"].get("citation_basis"):
            raise MissingChartError("There is nothing to draw: there are no citations by year.")
        return self._rows("chart_topics", "there are no topics")

    def _over_time(self) -> tuple[Result, Result, Palette, Timeline]:
        return self._clusters(), self._query("cluster_bars"), self._palette, self._time

    def _topic_impact(self) -> Chart:
        topics = self._cited_topics()
        return impact.over_time(topics, self._query("topic_years"), self._palette, self._time)

    def _prevalence_impact(self) -> Chart:
        topics = self._cited_topics()
        fits = self._rows("prevalence_impact_fit", "no year has enough cited topics")
        points = self._query("prevalence_impact")
        return impact.against_prevalence(points, fits, topics, self._palette)

    def _flows(self) -> Chart:
        clusters = self._clusters()
        links = self._rows("flow_links", "there are too few documents or periods to follow topics")
        nodes, events = self._query("flow_nodes"), self._query("flow_events")
        return flows.diagram(nodes, links, events, clusters, self._palette)

    def _bursts(self) -> Chart:
        self._require("clusters")
        return bursts.timeline(self._rows("bursts", "no term burst"), self._palette, self._time)

    def _map(self) -> Chart:
        clusters = self._clusters()
        documents = self._rows("map", "there are too few documents for a map")
        return maps.scatter(documents, clusters, self._palette, self._time)

    def _phrase(self, phrase: str) -> Chart:
        self._require("phrases")
        bars = self._query("chart_phrase", f"phrase {phrase}", phrase=sql.literal(phrase))
        if not any(row["n_documents"] for row in bars):
            raise MissingChartError(f"There is nothing to draw: no document has “{phrase}”.")
        trends = self._query("chart_phrase_trends").having(term=phrase.lower())
        return courses.of_phrase(phrase, bars, trends[0] if trends else {}, self._time)

    def _output(self) -> Chart:
        counts = self._query("chart_output")
        if len(counts) < 2:
            raise MissingChartError("There is nothing to draw: it takes documents of two years.")
        return years.output(counts)

    def _reference_years(self) -> Chart:
        return years.of_references(self._rows("chart_reference_years", "no reference has a year"))

    def _network(self, kind: str, lack: str) -> Chart:
        values = {"kind": sql.literal(kind), "nodes": str(networks.MOST_NODES)}
        edges = self._rows("chart_edges", lack, f"{kind} edges", **values)
        nodes = self._query("chart_nodes", f"{kind} nodes", **values)
        topics = {}
        if "clusters" in self._stages:
            rows = self._query("chart_node_topics", f"{kind} topics", **values)
            topics = {row["node_id"]: row["cluster_id"] for row in rows}
        return networks.picture(kind, nodes, edges, topics, self._palette, self._time.span)
