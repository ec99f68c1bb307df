"""Put the page together. The templates ask for the queries and charts that they show."""

from contextlib import closing
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from duckdb import DuckDBPyConnection

from textwake import cache
from textwake.errors import TextwakeError
from textwake.reports import lookup, privacy, prose, scripts
from textwake.reports.capitals import Capitals
from textwake.reports.charts.catalog import Charts
from textwake.reports.charts.timeline import Timeline
from textwake.reports.options import ReportOptions
from textwake.reports.results import Queries, Section, own_section

FOLDER = Path(__file__).parent

# Outside the templates, so that a report is known as ours whichever of them a user replaces.
OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="textwake">
"""

KINDS = {
    "author": "authors",
    "venue": "venues",
    "institution": "institutions",
    "country": "countries",
}


def render(con: DuckDBPyConnection, options: ReportOptions, name: str) -> str:
    """The report as HTML. `name` stands for the collection where the user gave no title."""
    own_sections = [own_section(con, file) for file in options.section]
    with closing(Queries(con, options)) as query:
        return _render(query, options, name, own_sections)


def _render(query: Queries, options: ReportOptions, name: str, own_sections: list[Section]) -> str:
    environment = _environment(options.templates)
    query.together(query, ("collection", "periods", "stages", "acronyms"))
    common = _collection(query)
    capitals = Capitals(row["acronym"] for row in query("acronyms"))
    environment.filters.update(
        as_title=capitals.title, as_person=capitals.person, as_reference=capitals.reference
    )
    environment.globals.update(
        common,
        members=lookup.members,
        lookup=partial(lookup.packed, query, capitals),
        name=name,
        options=options,
        query=query,
        charts=Charts(query),
        scripts=scripts,
        version=version("textwake"),
        own_sections=own_sections,
    )
    try:
        return OPENING + environment.get_template("page.html").render()
    except jinja2.TemplateError as error:
        if not options.templates:
            raise
        place = ""
        if isinstance(error, jinja2.TemplateSyntaxError):
            place = f" ({error.name}, line {error.lineno})"
        raise TextwakeError(f"Fix the template in {options.templates}{place}: {error}") from error


def _collection(query: Queries) -> dict[str, Any]:
    """What every section needs to know."""
    periods = query("periods")
    if not periods:
        raise TextwakeError("No document has both a text and a time: load some, then report.")
    collection = query("collection").rows[0]
    return {
        "collection": collection,
        "kinds": {kind: plural for kind, plural in KINDS.items() if collection[f"n_{plural}"]},
        "periods": periods.rows,
        "unit": periods.rows[0]["unit"],
        "time": Timeline(periods),
        "stages": {row["stage"]: row for row in query("stages")},
    }


def _environment(overrides: str | None) -> jinja2.Environment:
    built_in = jinja2.FileSystemLoader(FOLDER / "templates")
    loaders: list[jinja2.BaseLoader] = [built_in, jinja2.PrefixLoader({"built-in": built_in})]
    if overrides:
        folder = Path(overrides).expanduser()
        if not folder.is_dir():
            raise TextwakeError(f"There is no folder {overrides}: --templates names a folder.")
        loaders.insert(0, jinja2.FileSystemLoader(folder))
    kept = cache.folder()  # compiling the templates takes a third of a second
    compiled = jinja2.FileSystemBytecodeCache(str(kept), "template-%s") if kept else None
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=compiled,
    )
    filters = (*prose.FILTERS, privacy.redact, privacy.shorten)
    environment.filters.update({function.__name__: function for function in filters})
    environment.tests["private"] = privacy.is_private
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
