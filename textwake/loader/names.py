"""Read a printed name."""

from typing import NamedTuple


class Name(NamedTuple):
    surname: str


def parse(name: str) -> Name | None:
    return Name(name.split()[-1].lower()) if name.strip() else None


def name_key(name: str) -> str | None:
    return " ".join(name.casefold().split()) or None
