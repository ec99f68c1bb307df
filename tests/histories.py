"""Made-up collections in which each year has a chosen mix of themes."""

import numpy as np
import pyarrow as pa

import textwake
from tests.planted import WORDS

COMMON = WORDS[:150]


def theme(*numbers):
    """The words of one theme, or of several together."""
    return [word for n in numbers for word in WORDS[200 * (n + 1) :][:50]]


def documents(years, themes_of, per_year=50, seed=0):
    """`themes_of(year)` lists word lists; each document draws on one of them, at random."""
    rng = np.random.default_rng(seed)
    rows = []
    for year in years:
        themes = themes_of(year)
        for _ in range(per_year):
            words = themes[rng.integers(len(themes))]
            own = [words[i] for i in rng.integers(len(words), size=30)]
            text = [*own[3:], *(COMMON[i] for i in rng.integers(len(COMMON), size=20))]
            rng.shuffle(text)
            rows.append(
                {
                    "id": f"d{len(rows):04}",
                    "title": " ".join(own[:3]),
                    "text": " ".join(text),
                    "year": year,
                }
            )
    return rows


def analyze(con, rows, **options):
    textwake.load(con, pa.Table.from_pylist(rows))
    textwake.analyze(con, only="clusters", **options)


def select(con, query, *parameters):
    return con.execute(query, parameters).fetchall()
