"""A small made-up field whose history is known."""

import datetime
import itertools

import numpy as np
import pyarrow as pa

SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aeiou"]
WORDS = ["".join(parts) + "x" for parts in itertools.product(SYLLABLES, repeat=2)]

FIRST_YEAR, LAST_YEAR = 2001, 2016
# Theme 0 lasts throughout, and the others take off in these years.
TAKE_OFF = (FIRST_YEAR, 2005, 2008, 2011)
PIONEER = "Pia Neer"


def documents(n=480, seed=0):
    """Rows of a plain table. The pioneer writes on each theme two years before anyone else."""
    rng = np.random.default_rng(seed)
    people = [f"{WORDS[3000 + 7 * i].title()} {WORDS[3500 + 11 * i].title()}" for i in range(40)]
    rows = []

    def add(doc_id, year, theme, authors):
        own = rng.choice(WORDS[200 * (theme + 1) :][:60], 30)
        common = rng.choice(WORDS[:150], 20)
        words = rng.permutation([*own, *common])
        rows.append(
            {
                "id": doc_id,
                "title": " ".join(own[:4]).capitalize(),
                "text": " ".join(words),
                "date": datetime.date(year, int(rng.integers(1, 13)), int(rng.integers(1, 29))),
                "authors": [str(name) for name in authors],
                "venue": f"Journal {'ABC'[rng.integers(3)]}",
                "doi": f"10.5555/{doc_id}",
                "department": ["Physics", "History", "Biology"][rng.integers(3)],
                "theme": theme,
            }
        )

    for i in range(n):
        year = FIRST_YEAR + i % (LAST_YEAR - FIRST_YEAR + 1)
        theme = rng.choice([t for t, start in enumerate(TAKE_OFF) if start <= year])
        add(f"d{i}", year, int(theme), rng.choice(people, rng.integers(1, 4), replace=False))
    for theme, copy in itertools.product((1, 2, 3), (0, 1)):
        add(f"pioneer{theme}-{copy}", TAKE_OFF[theme] - 2, theme, [PIONEER])
    return rows


def citations(rows, seed=0):
    """Each document cites a few earlier ones on its theme."""
    rng = np.random.default_rng(seed)
    links = []
    for row in rows:
        earlier = [
            other["id"]
            for other in rows
            if other["theme"] == row["theme"] and other["date"].year < row["date"].year
        ]
        cited = rng.choice(earlier, min(3, len(earlier)), replace=False) if earlier else []
        links += [{"citing_id": row["id"], "cited_id": str(doc_id)} for doc_id in cited]
    return links


def table(rows):
    return pa.Table.from_pylist(rows)
