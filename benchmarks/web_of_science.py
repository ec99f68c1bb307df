"""Write made-up Web of Science records, with the names and references that real ones have."""

import random
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

SYLLABLES = [a + b + c for a in "bdfgklmnprstvz" for b in "aeiou" for c in ("", "n", "r", "s")]
RECORDS_PER_FILE = 1_000  # the most that one export holds
SHARE_INSIDE = 0.2  # of references, those to a record in the collection
SHARE_WITH_DOI = 0.6


@dataclass
class Work:
    authors: list[tuple[str, str]]
    year: int
    journal: str
    volume: int
    page: int
    doi: str

    def cited_as(self, with_doi: bool) -> str:
        family, given = self.authors[0]
        place = f"{self.year}, {self.journal}, V{self.volume}, P{self.page}"
        return f"{family} {given[0]}, {place}" + (f", DOI {self.doi}" if with_doi else "")


class Field:
    def __init__(self, n_records: int, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = [self.word() for _ in range(20_000)]
        self.word_weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        families = [self.word().title() for _ in range(n_records // 3 + 10)]
        givens = [self.word().title() for _ in range(2_000)]
        self.people = [
            (self.random.choice(families), self.random.choice(givens)) for _ in range(2 * n_records)
        ]
        self.journals = [f"J {self.word()} {self.word()}".upper() for _ in range(300)]
        self.n_works = 0

    def word(self) -> str:
        return "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 3)))

    def text(self, n_words: int) -> str:
        words = self.random.choices(self.words, cum_weights=self.word_weights, k=n_words)
        return " ".join(words).capitalize()

    def work(self, year: int) -> Work:
        self.n_works += 1
        authors = self.random.sample(self.people, self.random.randint(1, 6))
        journal, page = self.random.choice(self.journals), self.random.randint(1, 3_000)
        volume = year - 1949 + len(journal)
        return Work(authors, year, journal, volume, page, f"10.5555/made.{self.n_works}")

    def record(self, work: Work, number: int, references: list[str]) -> str:
        fields = {
            "PT": ["J"],
            "AU": [f"{family}, {given[0]}" for family, given in work.authors],
            # Full given names are indexed only from 2006 on.
            "AF": [f"{f}, {given if work.year > 2005 else given[0]}" for f, given in work.authors],
            "TI": [self.text(10)],
            "SO": [work.journal],
            "LA": ["English"],
            "DT": ["Article"],
            "DE": ["; ".join(self.text(2) for _ in range(4))],
            "AB": [self.text(150) + "."],
            "C1": [f"Univ {self.random.choice(self.words[:500]).title()}, Dept Sci, Oslo, Norway."],
            "CR": references,
            "NR": [len(references)],
            "TC": [self.random.randint(0, 100)],
            "PY": [work.year],
            "VL": [work.volume],
            "BP": [work.page],
            "DI": [work.doi],
            "UT": [f"WOS:{number:015}"],
        }
        lines = (f"{tag} " + "\n   ".join(map(str, values)) for tag, values in fields.items())
        return "\n".join(lines) + "\nER\n\n"


def write(folder: Path, n_records: int, n_references: int = 40, seed: int = 0) -> int:
    """Write the files, and return the number of links between their records."""
    field = Field(n_records, seed)
    works = [field.work(1995 + 30 * i // n_records) for i in range(n_records)]
    outside = [field.work(field.random.randint(1960, 2020)) for _ in range(16 * n_records)]
    n_links = 0
    for first in range(0, n_records, RECORDS_PER_FILE):
        with (folder / f"savedrecs-{first}.txt").open("w", encoding="utf-8-sig") as file:
            file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
            for i in range(first, min(first + RECORDS_PER_FILE, n_records)):
                inside = field.random.sample(range(i), min(i, int(SHARE_INSIDE * n_references)))
                cited = [works[j] for j in inside]
                cited += field.random.sample(outside, n_references - len(inside))
                references = [w.cited_as(field.random.random() < SHARE_WITH_DOI) for w in cited]
                file.write(field.record(works[i], i, sorted(references)))
                n_links += len(inside)
            file.write("EF\n")
    return n_links
