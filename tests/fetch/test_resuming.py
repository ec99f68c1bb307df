"""Faults, kills and folders that hold something already."""

import signal
import subprocess
import sys
import threading

import pytest

from tests import openalex_server as api
from tests.fetch import N_WORKS, contents, is_whole, numbers
from textwake import atomic
from textwake.fetching import folder as folders
from textwake.fetching import service


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        (api.TOO_FAST, [1, 1, 1]),
        (api.BUSY, [7, 7, 7]),
        (api.FAULT, [2, 4]),
        (api.refusal(504, "Gateway timeout"), [2, 4]),
        (api.refusal(429, "Slow down", wait="soon"), [2, 4]),
        (api.CUT_SHORT, [2, 4]),
    ],
)
def test_a_passing_fault_is_waited_out(fetch, server, folder, waits, fault, seconds):
    server.script = dict.fromkeys((2, 3, 4), fault)
    code, _, err = fetch()
    assert (code, waits) == (0, seconds)
    assert err.count("OPENALEX_API_KEY") == (fault[0] in (429, 503))
    assert is_whole(folder)


def test_a_request_that_hangs_is_made_again(fetch, server, folder, monkeypatch):
    monkeypatch.setattr(service, "TIMEOUT_SECONDS", 0.5)
    asked_again = threading.Event()
    server.script = {2: lambda: asked_again.wait(30) and api.FAULT, 3: asked_again.set}
    assert fetch()[0] == 0
    assert is_whole(folder)


@pytest.mark.parametrize(
    ("fault", "n_tries", "reason"),
    [
        (api.SPENT, 1, "renewed at midnight UTC, within 9 h"),
        (api.refusal(429, "Insufficient budget", wait=3), 1, "allowance at OpenAlex is spent"),
        (api.PAID_ONLY, 1, "needs a paid OpenAlex plan"),
        (api.TOO_BROAD, 1, "too broad"),
        (api.BAD_QUERY, 1, "That cursor is not valid."),
        (api.BAD_KEY, 1, "OPENALEX_API_KEY"),
        (api.FORBIDDEN, 1, "does not allow"),
        (api.NOT_FOUND, 1, "did not answer as OpenAlex does"),
        ((200, b"<html>Sign in</html>", {}), 1, "did not answer as OpenAlex does"),
        ((200, {"meta": {"count": 350}, "results": []}, {}), 1, "did not answer as OpenAlex does"),
        (api.refusal(503, "Down for repairs", wait=3600), 1, "too busy"),
        (api.TOO_FAST, 7, "too busy"),
        (api.FAULT, 7, "keeps failing"),
        (api.CUT_SHORT, 7, "There is no answer"),
    ],
)
def test_a_lasting_fault_stops_the_fetch_until_it_is_run_again(
    fetch, server, folder, fault, n_tries, reason
):
    server.script = dict.fromkeys(range(3, 20), fault)
    code, _, err = fetch()
    assert (code, len(server.requests)) == (1, 2 + n_tries)
    assert reason in err
    assert "200 works are saved so far" in err
    server.script, server.requests = {}, []
    assert fetch()[0] == 0
    assert len(server.requests) == 2
    assert is_whole(folder)


def test_a_fetch_too_large_for_today_says_so(fetch, server):
    server.credits_left = 25
    code, _, err = fetch()
    assert code == 1
    assert "of which 1.5% is left" in err
    assert "run the same command on 1 more day" in err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
def test_a_killed_fetch_resumes_and_keeps_others_out_meanwhile(fetch, server, folder):
    for number, exit_code in (("SIGKILL", -9), ("SIGTERM", 1)):
        has_asked, is_over = threading.Event(), threading.Event()

        def hang(has_asked=has_asked, is_over=is_over):
            has_asked.set()
            is_over.wait(60)

        server.script = {len(server.requests) + 2: hang}
        command = [sys.executable, "-m", "textwake", "fetch", folder, "--search", "tides"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert has_asked.wait(60)
            code, _, err = fetch()
            process.send_signal(getattr(signal, number))
            last_words = process.communicate()[1]
        is_over.set()
        assert (code, process.returncode) == (1, exit_code)
        assert "Another fetch is writing" in err
    assert "200 works are saved so far, and the same command resumes" in last_words
    assert fetch()[0] == 0
    assert is_whole(folder)


@pytest.mark.parametrize("n_writes", range(10))
def test_a_fetch_may_die_before_any_write(fetch, folder, monkeypatch, n_writes):
    monkeypatch.setattr(folders, "WORKS_PER_FILE", 200)
    replace, left = atomic.write, iter(range(n_writes))

    def dying(*args):
        if next(left, None) is None:
            raise KeyboardInterrupt
        replace(*args)

    with monkeypatch.context() as patch:
        patch.setattr(atomic, "write", dying)
        assert fetch()[0] == 130
    assert fetch()[0] == 0
    assert is_whole(folder)
    assert len(list(folder.glob("*.gz"))) == 2


def test_a_work_that_comes_twice_is_kept_once_and_a_missed_one_is_reported(fetch, server, folder):
    server.script = {2: lambda: server.works.insert(0, server.works.pop())}
    _, _, err = fetch()
    assert numbers(folder) == list(range(1, N_WORKS))
    assert "1 fewer than OpenAlex counts" in err


def test_a_damaged_file_is_named_and_fetched_again(fetch, folder):
    fetch()
    file = folder / "works-00001.jsonl.gz"
    file.write_bytes(file.read_bytes()[:-20])
    assert "works-00001.jsonl.gz is damaged" in fetch()[2]
    file.unlink()
    assert fetch()[0] == 0
    assert is_whole(folder)


def test_a_finished_fetch_is_left_alone(fetch, server, folder):
    fetch()
    (folder / "notes.txt").write_text("mine")
    before, server.requests = contents(folder), []
    code, _, err = fetch("--search", " tides ")
    assert code == 0
    assert "already holds this fetch: 350 works" in err
    code, _, err = fetch("--search", "tides", "--years", "2012")
    assert code == 1
    assert "another query" in err
    assert (contents(folder), server.requests) == (before, [])


def test_a_folder_of_other_files_is_left_alone(fetch, server, folder):
    folder.mkdir()
    (folder / "works-00001.jsonl.gz").write_bytes(b"mine")
    assert "holds other files" in fetch()[2]
    assert (contents(folder), server.requests) == ({"works-00001.jsonl.gz": b"mine"}, [])
