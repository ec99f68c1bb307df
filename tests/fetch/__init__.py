"""`textwake fetch`, against a stand-in for OpenAlex on loopback."""

import gzip
import json

KEY = "made-up-key-7Qx"


N_WORKS = 350


def saved(folder):
    files = sorted(folder.glob("*.jsonl.gz"))
    return [
        json.loads(line) for f in files for line in gzip.decompress(f.read_bytes()).splitlines()
    ]


def numbers(folder):
    return sorted(int(one["id"].rpartition("W")[2]) for one in saved(folder))


def is_whole(folder):
    return numbers(folder) == list(range(1, N_WORKS + 1)) and record(folder)["is_complete"]


def record(folder):
    return json.loads((folder / "textwake-fetch.json").read_text())


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}
