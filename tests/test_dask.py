import socket

import duckdb
import numpy as np
import psutil
import pytest

import textwake
from tests import databases, planted
from tests.test_search_kernels import assert_same, clustered, on_topics
from textwake import TextwakeError, resources
from textwake.analysis.neighbors import dense_search, ranking, sparse_search, workers
from textwake.options import MachineOptions

distributed = pytest.importorskip("distributed")

RESULTS = ("neighbors", "lineage")
STAGES = ("neighbors", "influence")


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def analyzed(**options):
    with databases.empty() as con:
        textwake.load(con, planted.table(planted.documents()))
        textwake.analyze(con, only=STAGES, **options)
        return [con.sql(f"select * from wake.{view} order by all").fetchall() for view in RESULTS]


@pytest.fixture(scope="module")
def local():
    return analyzed()


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch, local):
    monkeypatch.setattr(sparse_search, "BLOCK_ROWS", 70)


def tasks_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_a_cluster_named_by_address_gives_the_local_results(client, local):
    assert analyzed(scheduler=client.scheduler.address) == local
    assert np.all(list(tasks_done(client).values()))


def test_a_cluster_gives_the_local_results_of_the_approximate_searches(client, monkeypatch):
    monkeypatch.setattr(sparse_search, "EXACT_UP_TO", 100)
    monkeypatch.setattr(sparse_search, "BLOCK_ROWS", 500)
    monkeypatch.setattr(dense_search, "EXACT_UP_TO", 100)
    matrix, vectors = on_topics(1500), clustered(2500)
    for search in (
        lambda: sparse_search.nearest(matrix, 20),
        lambda: sparse_search.nearest_earlier(matrix, np.arange(1500), 20),
        lambda: dense_search.nearest(vectors, 20, seed=0),
    ):
        before = sum(tasks_done(client).values())
        with resources.limited(duckdb.connect(), MachineOptions(), client):
            matches, details = search()
        assert sum(tasks_done(client).values()) > before
        assert details["search"] == "approximate"
        assert_same(matches, search()[0])


def test_results_survive_a_worker_killed_midway(client, local, monkeypatch):
    [victim, _] = client.run(lambda: psutil.Process().pid).values()
    merge, merged = ranking.merge, []

    def merge_and_kill(*arguments):
        merged.append(merge(*arguments))
        if len(merged) == 9:
            psutil.Process(victim).kill()

    monkeypatch.setattr(ranking, "merge", merge_and_kill)
    assert analyzed(scheduler=client) == local
    assert victim not in client.run(lambda: psutil.Process().pid).values()


def test_workers_with_another_version_are_refused(client, monkeypatch):
    monkeypatch.setattr(client, "run", lambda *_, **__: {"worker": "0.0.0"})
    with pytest.raises(TextwakeError, match="on every worker"):
        analyzed(scheduler=client)


def test_an_address_where_no_scheduler_answers_gets_a_message(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(TextwakeError, match="No Dask scheduler answers"):
            analyzed(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
