"""Abstracts in which nothing changes over twenty years, except what a test adds."""

import itertools

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, eye_array

import textwake
from textwake.analysis.phrases import trends
from textwake.analysis.phrases.texts import Texts, numbered

FIRST_YEAR, N_YEARS, N_SUBJECTS = 2000, 20, 8
FIELDS = "title", "text"
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtv" for vowel in "aiou"]
WORDS = np.array(["".join(parts) + "k" for parts in itertools.product(SYLLABLES, repeat=2)])
FUNCTION_WORDS = np.array(["the", "of", "and", "in", "with", "for", "is", "that"])
CUMULATIVE = np.cumsum(1 / np.arange(5, len(WORDS) + 5))


def prose(rng, n_words, subject=0):
    """Words by Zipf's law, a third of them from the subject's own order of the words."""
    numbers = np.searchsorted(CUMULATIVE, rng.random(n_words) * CUMULATIVE[-1])
    numbers = np.where(rng.random(n_words) < 1 / 3, (numbers + 250 * subject) % len(WORDS), numbers)
    words = np.where(
        rng.random(n_words) < 0.35, rng.choice(FUNCTION_WORDS, n_words), WORDS[numbers]
    )
    return " ".join(words)


def abstracts(rng, n=1000):
    rows = []
    for number in range(n):
        subject, age = rng.integers(N_SUBJECTS), number * N_YEARS // n
        rows.append(
            {
                "id": f"d{number}",
                "title": prose(rng, 9, subject),
                "text": prose(rng, rng.integers(80, 160), subject) + ".",
                "year": FIRST_YEAR + age,
                "venue": f"Journal {rng.integers(4)}",
                "keywords": None,
            }
        )
    return rows


def chosen(rng, rows, first, last):
    """Rows drawn with a chance that goes in a straight line from the first year to the last."""
    chances = np.linspace(first, last, N_YEARS)
    return [row for row in rows if rng.random() < chances[row["year"] - FIRST_YEAR]]


def plant(rng, rows, phrase, first, last, in_titles=0.3):
    for row in chosen(rng, rows, first, last):
        row["text"] += f" {prose(rng, 3)} {phrase} {prose(rng, 3)}."
        if rng.random() < in_titles:
            row["title"] += f" {phrase}"


def shuffle_years(rng, rows):
    for row, year in zip(rows, rng.permutation([row["year"] for row in rows]), strict=True):
        row["year"] = int(year)


def analyze(con, rows):
    """The trend of each term that is listed, strongest first."""
    textwake.load(con, pa.Table.from_pylist(rows))
    textwake.analyze(con, only="phrases")
    return dict(con.execute("select term, trend from wake.term_trends").fetchall())


def read(fields):
    """Each heading and then its body, whose words and breaks are parted by spaces."""
    words = numbered(pc.ascii_split_whitespace(pa.array([f"{field} |" for field in fields])))
    return Texts(words.spellings, words.ids.copy(), words.offsets.astype(np.int64))


def find(rows):
    """The terms that `analyze` lists, without a database, for generated abstracts alone."""
    texts = read(row[field].replace(".", " | ").strip(" |") for row in rows for field in FIELDS)
    owners = np.repeat(np.arange(len(rows)), texts.lengths)
    nothing = np.zeros(len(rows), bool)
    documents = trends.Documents(
        period_no=np.array([row["year"] - FIRST_YEAR for row in rows]),
        year=np.array([row["year"] for row in rows]),
        author_no=np.array([row.get("author", number) for number, row in enumerate(rows)]),
        venue_no=np.unique([row["venue"] for row in rows], return_inverse=True)[1],
        has_keywords=nothing,
        is_reply=nothing,
        parent_no=np.arange(len(rows)),
        counts=csr_array((np.ones(len(owners)), (owners, texts.ids))),
        term_words=eye_array(len(texts.spellings), format="csc"),
        words={word: i for word, i in texts.numbers.items() if word not in FUNCTION_WORDS},
    )
    found, _ = trends.find(texts, documents, set(FUNCTION_WORDS))
    return [" ".join(row.words) for row in found]
