"""A server with works, and a folder to fetch them into."""

from types import SimpleNamespace

import pytest

from tests.fetch import N_WORKS
from tests.openalex_server import work


@pytest.fixture
def server(openalex):
    openalex.works = [work(n, year=2010 + n % 7) for n in range(1, N_WORKS + 1)]
    return openalex


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the HTTP library would have slept."""
    waits = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tides"


@pytest.fixture
def fetch(run, server, folder):
    return lambda *flags: run("fetch", folder, *(flags or ("--search", "tides")))
