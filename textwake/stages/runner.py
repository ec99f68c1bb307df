"""Run the stages that are wanted and not current, each in one transaction."""

import importlib
import json
import time
import uuid
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from duckdb import DuckDBPyConnection
from threadpoolctl import threadpool_limits

from textwake import database, options, resources, sql
from textwake.messages import say
from textwake.stages import memory
from textwake.stages.corpus import Corpus
from textwake.stages.plan import Stage


def run(con: DuckDBPyConnection, stages: list[Stage], given: dict[str, Any]) -> None:
    last = last_options(con)
    given = json.loads(json.dumps(given, default=str))  # as they will be stored: paths as text
    # The options given now go over those of each stage's last run.
    chosen: dict[str, Any] = {
        stage.name: options.pick(stage.options, last.get(stage.name, {}) | given)
        for stage in stages
    }
    memory.make_room(con)
    corpus = Corpus(con, chosen["terms"])
    for stage in stages:
        if stage.only_with and stage.name not in last and given.keys().isdisjoint(stage.only_with):
            continue
        lasting = asdict(chosen[stage.name])
        refit = lasting.pop("refit", False)  # the one option that holds for a single run
        parameters = json.dumps(lasting)
        if not refit and _is_current(con, stage, parameters):
            say(f"{stage.name}: up to date")
            continue
        started = time.perf_counter()
        module = importlib.import_module(f"textwake.stages.{stage.name}")
        # The limit reaches only the libraries that are loaded, so it follows the import.
        with threadpool_limits(resources.current().threads), database.transaction(con):
            for table in sql.tables(stage.name):
                con.execute(f"delete from wake.{table}")
            if stage.name == "terms" and "phrases" in chosen:
                corpus.hold_scan()
            details = module.run(con, corpus, chosen[stage.name])
            _record(con, stage, parameters, details, time.perf_counter() - started)
        memory.give_back()
        say(f"{stage.name}: done in {time.perf_counter() - started:.1f} s")


def last_options(con: DuckDBPyConnection) -> dict[str, dict[str, Any]]:
    """The options that each stage last ran with."""
    runs = con.execute("select stage, parameters from wake.stages").fetchall()
    return {stage: json.loads(parameters) for stage, parameters in runs}


def _is_current(con: DuckDBPyConnection, stage: Stage, parameters: str) -> bool:
    query = "select parameters, inputs from wake.stored_runs where stage = ?"
    return con.execute(query, [stage.name]).fetchall() == [(parameters, _inputs(con, stage))]


def _inputs(con: DuckDBPyConnection, stage: Stage) -> list[str | None]:
    states = database.fingerprints(con)
    return [states.get(name) for name in stage.reads + stage.needs]


def _record(
    con: DuckDBPyConnection, stage: Stage, parameters: str, details: dict[str, Any], seconds: float
) -> None:
    inputs = _inputs(con, stage)
    # Every run replaces the rows that later stages built on, so each has a new fingerprint.
    database.store_fingerprint(con, stage.name, uuid.uuid4().hex)
    now = datetime.now(UTC).replace(tzinfo=None)
    con.execute(
        "insert or replace into wake.stored_runs values (?, ?, ?, ?, ?, ?)",
        [stage.name, parameters, json.dumps(details), inputs, seconds, now],
    )
