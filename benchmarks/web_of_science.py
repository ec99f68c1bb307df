"""Write made-up Web of Science records, with the names and references that real ones have."""

import random
import textwrap
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

SYLLABLES = [a + b + c for a in "bdfgklmnprstvz" for b in "aeiou" for c in ("", "n", "r", "s")]
RECORDS_PER_FILE = 1_000  # the most that one export holds
SHARE_INSIDE = 0.2  # of references, those to a record in the collection
SHARE_WITH_DOI = 0.6
USUAL_FIELDS = {
    "Z9": 100, "U1": 2, "U2": 14, "PU": "MADE PRESS", "PI": "OSLO", "PA": "1 MAIN ST, OSLO, NORWAY",
    "SN": "0000-0001", "EI": "0000-0002", "PD": "MAY", "IS": 2, "PG": 12, "WC": "Geology",
    "WE": "Science Citation Index Expanded (SCI-EXPANDED)", "SC": "Geology", "GA": "AB1CD",
    "DA": "2025-01-01",
}  # fmt: skip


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
        """A full record, with the fields that one from a real export has."""
        people = [f"{f}, {given if work.year > 2005 else given[0]}" for f, given in work.authors]
        places = [f"Univ {self.random.choice(self.words[:500]).title()}" for _ in people[::2]]
        addresses = [f"{place}, Dept Sci, N-0316 Oslo, Norway." for place in places]
        fields = {
            "PT": ["J"],
            "AU": [f"{family}, {given[0]}" for family, given in work.authors],
            "AF": people,  # given names are indexed in full only from 2006 on
            "TI": textwrap.wrap(self.text(10), 72),
            "SO": [work.journal],
            "LA": ["English"],
            "DT": ["Article"],
            "DE": textwrap.wrap("; ".join(self.text(2) for _ in range(5)), 72),
            "ID": textwrap.wrap("; ".join(self.text(1) for _ in range(8)).upper(), 72),
            "AB": [self.text(150) + "."],
            "C1": [f"[{name}] {place}" for name, place in zip(people, addresses, strict=False)],
            "C3": ["; ".join(places)],
            "RP": [f"{people[0]} (corresponding author), {addresses[0]}"],
            "EM": [f"{work.authors[0][0].lower()}@example.org"],
            "FU": [self.text(8)],
            "FX": [self.text(9) for _ in range(3)],
            "CR": references,
            "NR": [len(references)],
            "TC": [self.random.randint(0, 100)],
            **{tag: [value] for tag, value in USUAL_FIELDS.items()},
            "J9": [work.journal],
            "JI": [work.journal.title()],
            "PY": [work.year],
            "VL": [work.volume],
            "BP": [work.page],
            "EP": [work.page + 11],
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
