"""Put the page together. The templates ask for the queries and charts that they show."""

from pathlib import Path

import jinja2
from duckdb import DuckDBPyConnection

from textwake.errors import TextwakeError
from textwake.reports import privacy, wording
from textwake.reports.options import ReportOptions
from textwake.reports.results import Queries, own_section

FOLDER = Path(__file__).parent

# Outside the templates, so that a report is known as ours whichever of them a user replaces.
OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="textwake">
"""


def render(con: DuckDBPyConnection, options: ReportOptions, name: str) -> str:
    """The report as HTML. `name` stands for the collection where the user gave no title."""
    environment = _environment(options.templates)
    environment.globals.update(
        name=name,
        options=options,
        query=Queries(con, options),
        own_sections=[own_section(con, file) for file in options.section],
    )
    try:
        return OPENING + environment.get_template("page.html").render()
    except jinja2.TemplateError as error:
        if not options.templates:
            raise
        place = f" ({error.name}, line {error.lineno})" if hasattr(error, "lineno") else ""
        raise TextwakeError(f"Fix the template in {options.templates}{place}: {error}") from error


def _environment(overrides: str | None) -> jinja2.Environment:
    built_in = jinja2.FileSystemLoader(FOLDER / "templates")
    loaders: list[jinja2.BaseLoader] = [built_in, jinja2.PrefixLoader({"built-in": built_in})]
    if overrides:
        folder = Path(overrides).expanduser()
        if not folder.is_dir():
            raise TextwakeError(f"There is no folder {overrides}: --templates names a folder.")
        loaders.insert(0, jinja2.FileSystemLoader(folder))
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(wording.FILTERS, redact=privacy.redact, shorten=privacy.shorten)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
