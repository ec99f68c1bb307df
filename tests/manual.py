"""Run a page of the manual as a reader would, in the current folder."""

import re
import shlex
from pathlib import Path

import textwake

ROOT = Path(__file__).parent.parent


def follow(page, run, stand_ins=()):
    """Returns the rows of each statement. A guide's SQL runs on the database that it named last."""
    results, database = [], "field.duckdb"
    text = (ROOT / page).read_text(encoding="utf-8")
    for written, instead in stand_ins:
        text = text.replace(written, instead)
    for language, code in re.findall(r"^```(sh|sql|python)\n(.*?)^```", text, re.S | re.M):
        if language == "python":
            exec(code, {})
        elif language == "sql":
            with textwake.connect(database) as con:
                results += [con.execute(query).fetchall() for query in con.extract_statements(code)]
        else:
            for line in code.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                if words[:1] == ["textwake"]:
                    command(words[1:], run)
                    if "guides" in page:
                        database = next((w for w in words if w.endswith(".duckdb")), database)
    return results


def command(words, run):
    redirected = words[-2:-1] == [">"]
    code, out, err = run(*(words[:-2] if redirected else words))
    assert code == 0, f"{shlex.join(words)}: {err}"
    if redirected:
        Path(words[-1]).write_text(out, encoding="utf-8")
