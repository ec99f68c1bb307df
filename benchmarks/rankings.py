"""What the approximate searches change: `python -m benchmarks.rankings built.duckdb`.

A copy of the database is searched again exactly, and the tops of its rankings are compared.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from duckdb import DuckDBPyConnection

import textwake
from textwake.analysis.neighbors import dense_search, sparse_search

TOPS = 10, 100, 1000
RANKINGS = {
    "lead_lag": ("doc_id", "score"),
    "lead_lag(space := 'tfidf')": ("doc_id", "score"),
    "influence": ("doc_id", "score"),
    "author_lead_lag": ("author_id", "lower_bound"),
    "author_influence": ("author_id", "lower_bound"),
}


def leaders(con: DuckDBPyConnection) -> dict[str, list[tuple[str]]]:
    query = "select {1} from wake.{0} order by {2} desc nulls last, {1} limit ?"
    return {
        name: con.execute(query.format(name, *columns), [TOPS[-1]]).fetchall()
        for name, columns in RANKINGS.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.rankings", description=__doc__)
    parser.add_argument("database", type=Path)
    source = parser.parse_args().database
    with (
        tempfile.TemporaryDirectory() as folder,
        textwake.connect(shutil.copy(source, folder)) as con,
    ):
        approximate = leaders(con)
        sparse_search.EXACT_UP_TO = dense_search.EXACT_UP_TO = sys.maxsize
        con.execute("delete from wake.stored_runs where stage in ('neighbors', 'influence')")
        textwake.analyze(con, only=["neighbors", "influence"])
        exact = leaders(con)
    for name, rows in exact.items():
        shared = (f"{len(set(rows[:n]) & set(approximate[name][:n]))} of {n}" for n in TOPS)
        print(f"{name}: {', '.join(shared)}")


if __name__ == "__main__":
    main()
