"""Run a page of the manual as a reader would, in the current folder."""

import re
import shlex
from pathlib import Path

import textwake

ROOT = Path(__file__).parent.parent


def follow(page, run, database="field.duckdb"):
    """SQL runs on the database that was named last. Returns the rows of each SQL block."""
    results = []
    text = (ROOT / page).read_text(encoding="utf-8")
    for language, code in re.findall(r"^```(sh|sql|python)\n(.*?)^```", text, re.S | re.M):
        if language == "python":
            exec(code, {})
        elif language == "sql":
            with textwake.connect(database) as con:
                results.append(con.execute(code).fetchall())
        else:
            for line in code.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                if words[:1] == ["textwake"]:
                    command(words[1:], run)
                    database = next((w for w in words if w.endswith(".duckdb")), database)
    return results


def command(words, run):
    redirected = words[-2:-1] == [">"]
    code, out, err = run(*(words[:-2] if redirected else words))
    assert code == 0, f"{shlex.join(words)}: {err}"
    if redirected:
        Path(words[-1]).write_text(out, encoding="utf-8")
