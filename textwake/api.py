"""What textwake does to a database. The command line calls these functions too.

Each imports its own machinery, so that a command pays only for what it uses.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

from duckdb import DuckDBPyConnection

from textwake import atomic, database, resources, schema, signatures, writers
from textwake.arguments import ANALYSIS, LOADING, REPORTING
from textwake.connection import connect, register
from textwake.errors import TextwakeError
from textwake.exports.options import ChartOptions, NetworkOptions
from textwake.fetching.options import FetchOptions
from textwake.keywords import AnalysisKeywords, LoadKeywords, ReportKeywords
from textwake.loader.options import LoadOptions
from textwake.options import (
    MachineOptions,
    PeriodOptions,
    given_for,
    pick,
    refuse_unknown,
    repeated,
)
from textwake.printing import Summary
from textwake.reports import output
from textwake.reports.options import ReportOptions
from textwake.stages import plan, supplied

if TYPE_CHECKING:
    from textwake.reports.charts.figure import Figure


def fetch(
    folder: str | os.PathLike[str],
    *,
    search: str | None = None,
    journal: str | Iterable[str] = (),
    institution: str | Iterable[str] = (),
    author: str | Iterable[str] = (),
    years: int | str | tuple[int | None, int | None] | None = None,
    dois: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    filter: str | None = None,
) -> Path:
    """Download the works that meet every condition from OpenAlex, and return the folder.

    `search` is words in the title or abstract. `journal`, `institution` and `author` each take a
    name or an id, or several of which any will do. `years` is a year, `(first, last)` or
    `"2010-2020"`. `dois` is DOIs, or files of them. `filter` is sent as written.
    If it stops early it raises `TextwakeError`, and the same call resumes.
    """
    from textwake.fetching import download

    def several(given: Any) -> tuple[Any, ...]:
        is_one = given is None or isinstance(given, str | os.PathLike)
        return tuple(item for item in ([given] if is_one else given) if item)

    if isinstance(years, tuple | list):
        years = "-".join(str(year or "") for year in years)
    selected = FetchOptions(
        search=search,
        journal=several(journal),
        institution=several(institution),
        author=several(author),
        years=None if years is None else str(years),
        dois=several(dois),
        filter=filter,
    )
    path = Path(folder).expanduser()
    download.fetch(path, selected)
    return path


@signatures.taking(LOADING)
def load(con: DuckDBPyConnection, source: Any = None, **options: Unpack[LoadKeywords]) -> None:
    """Add paths, a DataFrame, an Arrow table or a DuckDB relation to the collection."""
    from textwake.loader import load as loader

    refuse_unknown(options, *LOADING)
    period = pick(PeriodOptions, options).period
    with writers.alone(con), resources.limited(con, pick(MachineOptions, options)):
        with schema.writing(con):
            loader.load(con, source, pick(LoadOptions, options), period)
            supplied.note_changes(con)
        register(con)


def remove(con: DuckDBPyConnection, *sources: str | os.PathLike[str]) -> None:
    """Take sources out of the collection, by their name in `wake.sources`, path or folder."""
    from textwake.loader import load as loader

    with writers.alone(con), schema.writing(con):
        loader.remove(con, [str(source) for source in sources])


def exclude(con: DuckDBPyConnection, condition: str) -> None:
    """Leave out of the analysis the documents that meet a condition in SQL, in later loads too."""
    from textwake.loader import load as loader

    with writers.alone(con), schema.writing(con):
        loader.exclude(con, condition.strip())
        supplied.note_changes(con)


def include(con: DuckDBPyConnection, *conditions: str) -> None:
    """Undo `exclude` for these conditions, or for all if none is given."""
    from textwake.loader import load as loader

    with writers.alone(con), schema.writing(con):
        loader.include(con, [condition.strip() for condition in conditions])
        supplied.note_changes(con)


@signatures.taking(ANALYSIS)
def analyze(
    con: DuckDBPyConnection, only: str | Iterable[str] = (), **options: Unpack[AnalysisKeywords]
) -> None:
    """Run every stage that is not current, or only those named and what they need."""
    from textwake.loader import load as loader
    from textwake.loader import word_lists
    from textwake.stages import runner

    refuse_unknown(options, *ANALYSIS)
    stages, given = plan.request(only, options)
    if "stop_words" in given:
        given["stop_words"] = word_lists.read(repeated(given["stop_words"]))
    machine = pick(MachineOptions, options)
    with writers.alone(con), resources.limited(con, machine, options.get("scheduler")):
        with schema.writing(con):
            loader.refresh(con, pick(PeriodOptions, options).period)
            supplied.note_changes(con)
        runner.run(con, stages, given)
        register(con)


@signatures.taking(ANALYSIS)
def analyze_until(
    con: DuckDBPyConnection,
    year: int,
    path: str | os.PathLike[str] | None = None,
    only: str | Iterable[str] = (),
    **options: Unpack[AnalysisKeywords],
) -> Path:
    """Write and analyze a separate database with the collection as it stood at the end of a year.

    It takes this database's options, but not its added spaces, which have seen later texts.
    """
    from textwake import backtest
    from textwake.stages import runner

    refuse_unknown(options, *ANALYSIS)
    stages, _ = plan.request(only, options)
    last = runner.last_options(register(con))
    inherited = {
        name: value
        for stage in stages
        if not stage.only_with
        for name, value in last.get(stage.name, {}).items()
    }
    target = _beside_database(con, path, f"-until-{year}.duckdb")
    backtest.write(con, year, target)
    with connect(target) as earlier:
        analyze(earlier, only, **inherited | given_for(ANALYSIS, options))
    return target


@signatures.taking(REPORTING)
def report(
    con: DuckDBPyConnection,
    path: str | os.PathLike[str] | None = None,
    **options: Unpack[ReportKeywords],
) -> Path:
    """Write the HTML report, by default beside the database, and return its path."""
    from textwake.reports import page

    refuse_unknown(options, ReportOptions)
    file, target = database.file_of(con), _beside_database(con, path, ".html")
    output.check_target(target, file)
    name = (file or target).stem
    html = page.render(register(con), pick(ReportOptions, options), name)
    atomic.write(target, html.encode())
    return target


def chart(
    con: DuckDBPyConnection,
    name: str,
    *,
    topic: int | str | None = None,
    phrase: str | None = None,
    year: int | None = None,
    title: str | None = None,
    width: int = 900,
) -> "Figure":
    """One of the report's charts, which a notebook shows and `save` writes as SVG, PNG or PDF.

    `topic` is an id or words of a label, for `topic-course` and `topic-impact`. `phrase` is for the
    chart `phrase`, and `year` for `document-map` and `prevalence-impact`. `width` is in pixels.
    """
    from textwake.reports.charts import figure

    return figure.draw(register(con), name, topic, phrase, year, title, width)


def export(
    con: DuckDBPyConnection,
    path: str | os.PathLike[str],
    query: str | None = None,
    *,
    tables: bool = False,
    network: str | None = None,
    counting: Literal["full", "fractional"] | None = None,
    max_nodes: int | None = None,
    max_authors: int | None = None,
    chart: str | None = None,
    topic: int | str | None = None,
    phrase: str | None = None,
    year: int | None = None,
    title: str | None = None,
    width: int | None = None,
) -> list[Path]:
    """Write a query, the report's tables, a network or a chart, and return the files written.

    The end of `path` chooses the format: `.xlsx`, `.csv` or `.parquet`; for a network also `.json`
    (VOSviewer), `.gexf` or `.graphml`; for a chart `.svg`, `.png` or `.pdf`. The keywords after
    `network` are those of `wake.network`, where 0 lifts a limit, and those after `chart` are
    `textwake.chart`'s. Only an unchanged earlier export is replaced.
    """
    from textwake.exports import networks, request, targets
    from textwake.exports import tables as table_files

    target = Path(path).expanduser()
    linking = {"counting": counting, "max_nodes": max_nodes, "max_authors": max_authors}
    drawing = {"topic": topic, "phrase": phrase, "year": year, "title": title, "width": width}
    subjects = {"query": query, "tables": tables, "network": network, "chart": chart}
    request.check(target, subjects | linking | drawing)
    register(con)
    if query is not None:
        return table_files.write(table_files.of_query(con, query), target)
    if network is not None:
        return networks.write(con, pick(NetworkOptions, subjects | linking), target)
    if chart is not None:
        with targets.drafts([target]) as [draft]:
            _chart(con, chart, **given_for([ChartOptions], drawing)).save(draft)
        return [target]
    return table_files.write(table_files.of_report(con), target)


_chart = chart  # for `export`, where a keyword has its name


def status(con: DuckDBPyConnection) -> Summary:
    """What has been loaded, and which stages are current."""
    from textwake.reports import status

    return status.summarize(register(con))


def explain(con: DuckDBPyConnection, document: str) -> Summary:
    """Why a document or a person has their scores. Give an id, DOI, name or part of a title."""
    from textwake.reports import explain

    return explain.summarize(register(con), str(document))


def evaluate(con: DuckDBPyConnection) -> Summary:
    """How well the text scores predict this collection's citations, and how stable they are."""
    from textwake.reports import evaluate

    return evaluate.summarize(register(con))


def _beside_database(
    con: DuckDBPyConnection, path: str | os.PathLike[str] | None, ending: str
) -> Path:
    if path is not None:
        return Path(path).expanduser()
    if file := database.file_of(con):
        return file.with_name(file.stem + ending)
    raise TextwakeError("This database is in memory: give a path to write to.")
