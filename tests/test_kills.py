"""Whatever stops a build, the file opens, nothing is lost or partial, and a rerun finishes."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import pyarrow.parquet as pq
import pytest

from tests import planted

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

KILLS = int(os.environ.get("TEXTWAKE_KILLS", 3))
RESULTS = {
    "load": "select text, author_id from wake.documents join wake.authorships using (doc_id)",
    "terms": "select doc_id, term, count from wake.document_terms",
    "neighbors": "select space, doc_id, rank, neighbor_id from wake.neighbors",
    "clusters": "select doc_id, cluster_id from wake.document_clusters",
    "influence": "select doc_id, rank, source_id from wake.lineage",
    "topics": "select model, doc_id, topic_id, round(weight, 4) from wake.document_topics",
}


def state(path):
    """A checksum of each step's result, or None where its view asks for the step to be run."""
    found = {}
    with duckdb.connect(path, read_only=True) as con:
        assert con.sql("select sum(n) from curation").fetchall() == [(499_500,)]
        for step, query in RESULTS.items():
            try:
                found[step] = con.sql(f"select sum(hash(t)) from ({query}) as t").fetchall()
            except duckdb.InvalidInputException as error:
                assert "run textwake analyze" in str(error)
                found[step] = None
    return found


class Job:
    """Adding documents to a finished database that also holds a table of the user's."""

    def __init__(self, built_file, folder):
        self.start_file, self.file = folder / "start.duckdb", folder / "field.duckdb"
        self.report, self.input = folder / "field.html", folder / "more.parquet"
        shutil.copyfile(built_file, self.start_file)
        with duckdb.connect(self.start_file) as con:
            con.execute("create table curation as from range(1000) as t(n)")
        pq.write_table(planted.table(planted.documents(3000, seed=1)), self.input)
        self.before = state(self.start_file)
        self.argv = ["build", str(self.file), str(self.input), "--id-prefix", "more-"]
        started = time.monotonic()
        with self.start() as process:
            # When each step ends, by the message that it prints.
            self.ends = [
                time.monotonic() - started
                for line in process.stderr
                if line.startswith(("The collection", *(f"{step}: done" for step in RESULTS)))
            ]
        assert process.returncode == 0
        self.ends.append(time.monotonic() - started)
        self.after = state(self.file)

    def start(self, **popen):
        self.file.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        shutil.copyfile(self.start_file, self.file)
        self.report.unlink(missing_ok=True)
        command = [sys.executable, "-m", "textwake", *self.argv]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **popen)

    def stop_during(self, step, fraction, signal_number):
        """Signal part of the way through a step, and give all that the process said."""
        said, ended = [], 0
        with self.start() as process:
            while ended < step:
                said.append(process.stderr.readline())
                assert said[-1], said
                ended += said[-1].startswith("The collection") or ": done" in said[-1]
            time.sleep(fraction * (self.ends[step] - (self.ends[step - 1] if step else 0)))
            process.send_signal(signal_number)
            said.append(process.stderr.read())
        return process.returncode, "".join(said)

    def check_and_finish(self, said, run):
        found = state(self.file)
        if found != self.before:
            for step, result in found.items():
                assert result == self.after[step] or (
                    result is None and f"{step}: done" not in said
                )
        else:
            assert ": done" not in said
        if self.report.exists():
            assert self.report.read_text(encoding="utf-8").rstrip().endswith("</html>")
        assert run(*self.argv)[0] == 0
        assert state(self.file) == self.after


@pytest.fixture(scope="module")
def job(built_file, tmp_path_factory):
    return Job(built_file, tmp_path_factory.mktemp("job"))


@pytest.mark.parametrize("number", range(KILLS))
def test_killed(job, run, number):
    step = 2 * number % len(job.ends)  # the load, each stage and the report in turn
    _, said = job.stop_during(step, random.Random(number).random(), signal.SIGKILL)
    job.check_and_finish(said, run)


@pytest.mark.parametrize("number", range(1 + KILLS // 4))
def test_interrupted(job, run, number):
    step = 1 + (number + 1) % (len(job.ends) - 1)
    code, said = job.stop_during(step, 0.8 * random.Random(number).random(), signal.SIGINT)
    assert code in (0, 130)
    assert "Traceback" not in said
    job.check_and_finish(said, run)


@pytest.mark.parametrize("number", range(1 + KILLS // 10))
def test_out_of_space(job, run, number):
    import resource

    room = job.start_file.stat().st_size + 1_000_000 * (2 * number + 1)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with job.start(preexec_fn=limit_file_size) as process:
        said = process.stderr.read()
    assert "Traceback" not in said
    assert process.returncode == 0 or "free some space" in said
    job.check_and_finish(said, run)
