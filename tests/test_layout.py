"""Data moves one way, and imports follow it."""

import ast
import re
from pathlib import Path

import pytest

import textwake
from textwake import sql

PACKAGE = Path(textwake.__file__).parent
EVERYWHERE = {"accents", "atomic", "cache", "errors", "messages", "options", "resources"}
WITH_DATABASE = EVERYWHERE | {"database", "sql"}
ALLOWED = {
    "analysis": EVERYWHERE,
    "sql": set(),
    "fetching": EVERYWHERE | {"loader.containers", "loader.fields", "loader.readers.openalex"},
    "loader": WITH_DATABASE,
    "stages": WITH_DATABASE | {"analysis"},
    "udfs": WITH_DATABASE | {"analysis", "loader.names"},
    "exports": WITH_DATABASE | {"printing", "reports.charts.names"},
    "reports": WITH_DATABASE | {"printing", "stages.plan"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        yield from ((path.name, name) for name in imported_by(path))


def test_every_folder_has_a_rule():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == ALLOWED.keys()


@pytest.mark.parametrize("folder", ALLOWED)
def test_imports_follow_the_flow_of_data(folder):
    allowed = tuple(f"textwake.{name}." for name in {folder, *ALLOWED[folder]})
    ours = [(file, name) for file, name in imports(folder) if name.startswith("textwake")]
    assert [(file, name) for file, name in ours if not f"{name}.".startswith(allowed)] == []


# The steps of a load, in order, each with its modules.
LOAD_STEPS = [
    ["finding"],
    ["opening"],
    ["recognising", "readers.formats"],
    ["readers.finishing"],
    ["prefetch"],
    ["reading"],
    ["collection"],
    ["load"],
]


def test_no_step_of_a_load_calls_another():
    """Only `load.py` and `reading.py` join the steps, so none can call back into an earlier one."""
    step_of = {module: step[0] for step in LOAD_STEPS for module in step}

    def step(module):
        return next((s for m, s in step_of.items() if f"{module}.".startswith(f"{m}.")), None)

    crossings = []
    for path in (PACKAGE / "loader").rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE / "loader").with_suffix("").parts)
        for name in imported_by(path):
            other = step(name.removeprefix("textwake.loader."))
            if other and name.startswith("textwake.") and step(module) != other:
                crossings.append(module)
    assert set(crossings) == {"load", "reading"}


def test_analysis_knows_no_sql():
    assert [file for file, name in imports("analysis") if name.startswith("duckdb")] == []


def test_each_definition_has_a_name_of_its_own():
    assert len(list(sql.FOLDER.glob("*/*.sql"))) == len(sql.definitions())
    for definition in sql.definitions():
        assert re.search(rf"^create .*wake\.{definition.name}\b", definition.text, re.M)
