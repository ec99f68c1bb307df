"""The generated pages of the manual. `make docs` writes them, and a test keeps them current."""

import argparse
import inspect
import json
import re
import textwrap
import types
import typing
from pathlib import Path

import textwake
from textwake import arguments, signatures, sql

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest of this page is generated: run make docs. -->"
KEYWORDS_HEADER = '''\
"""The options as an editor sees them. Generated from the option classes: run make docs."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypedDict'''
MAY_BE_PATHS = ("model", "section", "stop_words", "templates")
# The folders of textwake/sql/, under the headings of the SQL reference.
AREAS = {
    "The collection": ("collection", "names"),
    "Topics and phrases": ("clusters", "updates", "curation", "trends", "phrases"),
    "Influence and lead/lag": ("influence", "lead_lag"),
    "Citations and networks": ("impact", "outlook", "networks"),
    "Topic models": ("topics",),
    "Evaluation": ("evaluation",),
    "Terms and neighbors": ("terms", "neighbors", "models"),
    "Stages and rankings": ("core",),
}
# They answer most questions, and are the ones that the opening of docs/sql.md introduces.
MAIN = (
    "documents",
    "authors",
    "authorships",
    "citations",
    "clusters",
    "document_clusters",
    "cluster_timeline",
    "term_trends",
    "influence",
    "author_influence",
    "document_impact",
    "topic_trends",
)
HELPERS = (
    "citation_gaps",
    "count_bounds",
    "doi_key",
    "evaluated_documents",
    "midrank",
    "orcid_key",
)
INTERNAL = ("stored_", "step_", "require_")


def table(header, rows):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def relation(con, definition):
    name = definition.name
    [(about,)] = con.execute(
        """select distinct comment from (
               select view_name as name, schema_name, comment from duckdb_views()
               union all select table_name, schema_name, comment from duckdb_tables()
               union all select function_name, schema_name, comment from duckdb_functions())
           where schema_name = 'wake' and name = ?""",
        [name],
    ).fetchall()
    columns = con.execute(
        """select '`' || column_name || '`', lower(data_type), comment from duckdb_columns()
           where schema_name = 'wake' and table_name = ? order by column_index""",
        [name],
    ).fetchall()
    parts = [f"### {name}", about]
    if call := re.search(rf"macro (wake\.{name}\(.*?\))\s+as\b", definition.code, re.S):
        signature = " ".join(call[1].split()).replace(", collection_id := '$collection'", "")
        parts.insert(1, f"`{signature}`")
    if columns:
        parts.append(table(["Column", "Type", "Meaning"], columns))
    elif meanings := definition.comments()[1]:  # DuckDB stores no comment on a macro's columns
        parts.append(table(["Column", "Meaning"], [(f"`{c}`", m) for c, m in meanings.items()]))
    return "\n\n".join(parts)


def sections():
    """The public definitions by heading: the main ones, each area's, and the helpers."""
    public = {d.name: d for d in sql.definitions() if not d.name.startswith(INTERNAL)}
    heading_of = {area: heading for heading, areas in AREAS.items() for area in areas}
    found = {"The main relations": [public.pop(name) for name in MAIN]}
    found |= {heading: [] for heading in (*AREAS, "Helpers")}
    for name, definition in sorted(public.items()):
        found["Helpers" if name in HELPERS else heading_of[definition.area]].append(definition)
    return found


def sql_reference():
    areas = sections()
    links = [
        (title, ", ".join(f"[{d.name}](#{d.name})" for d in members))
        for title, members in areas.items()
    ]
    parts = [table(["Area", "Relations"], links)]
    with textwake.connect() as con:
        for title, members in areas.items():
            parts += [f"## {title}", *(relation(con, definition) for definition in members)]
    return "\n\n".join(parts)


def usage_reference():
    commands = arguments.commands()
    listed = [(f"`{usage(name, parser)}`", parser.description) for name, parser in commands.items()]
    parts = ["## Commands", table(["`textwake`", "Does"], listed), "## Options"]
    parts.append("`build` takes the options of `load`, `analyze` and `report`.")
    options = {name: flags(parser) for name, parser in commands.items() if name != "build"}
    shared = {flag: about for flag, about in options["load"].items() if flag in options["analyze"]}
    parts.append(table(["For `load` and `analyze`", "Meaning"], shared.items()))
    for name, found in options.items():
        if own := [(flag, about) for flag, about in found.items() if flag not in shared]:
            parts.append(table([f"For `{name}`", "Meaning"], own))
    parts += ["## Python functions", "`help(textwake.load)` and the like describe each in full."]
    functions = [getattr(textwake, name) for name in textwake.__all__]
    calls = [f"- `{call(function)}`" for function in functions if inspect.isfunction(function)]
    return "\n\n".join([*parts, "\n".join(calls)])


def usage(name, parser):
    operands = [action for action in parser._actions if not action.option_strings]
    words = [action.metavar + ("..." if action.nargs in ("*", "+") else "") for action in operands]
    return " ".join([name, *words])


def flags(parser):
    found = {}
    for action in parser._actions:
        if action.option_strings and not isinstance(action, argparse._HelpAction):
            value = action.metavar or "|".join(action.choices or ())
            flag = f"{', '.join(action.option_strings)} {value}".strip()
            found[f"`{flag}`"] = action.help.replace("%%", "%")
    return found


def call(function):
    parameters = inspect.signature(as_written(function)).parameters.values()
    written = ", ".join(str(p.replace(annotation=p.empty)) for p in parameters)
    return f"textwake.{function.__name__}({written})"


def as_written(function):
    """Without the signature that lists every option."""
    copy = types.FunctionType(function.__code__, {}, argdefs=function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def keywords():
    classes = {
        "LoadKeywords": arguments.LOADING,
        "AnalysisKeywords": arguments.ANALYSIS,
        "ReportKeywords": arguments.REPORTING,
    }
    parts = [KEYWORDS_HEADER]
    for name, groups in classes.items():
        lines = [f"class {name}(TypedDict, total=False):"]
        for field in signatures.fields(groups):
            default = f" (default: {field.default})" if field.default else ""
            about = textwrap.fill(field.metadata["help"] + default, 88, subsequent_indent="    ")
            lines += [f"    {field.name}: {accepted(field)}", f'    """{about}"""']
        parts.append("\n".join(lines))
    return "\n\n\n".join(parts) + "\n"


def accepted(field):
    """The type that a caller may pass. None stands for an option that is not given."""
    if choices := field.metadata["choices"]:
        return f"Literal[{json.dumps(list(choices))[1:-1]}] | None"
    if field.type in (typing.Any, tuple[typing.Any, ...]):
        return "Any"
    one = "str | PathLike[str]" if field.name in MAY_BE_PATHS else "str"
    if field.type == tuple[str, ...]:
        return f"{one} | Sequence[{one}] | None"
    kind = (typing.get_args(field.type) or [field.type])[0]
    return f"{one if kind is str else kind.__name__} | None"


def pages():
    yield Path(textwake.__file__).with_name("keywords.py"), keywords()
    for name, generate in (("sql.md", sql_reference), ("usage.md", usage_reference)):
        written = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
        yield DOCS / name, f"{written}{MARK}\n\n{generate()}\n"


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")
