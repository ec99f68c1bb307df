"""Institutions and countries, from addresses as databases print them."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from textwake.loader.fields.cells import distinct, plainly

# Where the standard's name is not the one that readers expect.
_SHORT_NAMES = {
    "BN": "Brunei",
    "CD": "DR Congo",
    "FM": "Micronesia",
    "PS": "Palestine",
    "RU": "Russia",
    "VA": "Vatican City",
    "XK": "Kosovo",
}
_OTHER_NAMES = {
    "AE": "U Arab Emirates; UAE",
    "BA": "Bosnia & Herceg",
    "CD": "Dem Rep Congo; Democratic Republic Congo; Democratic Republic of the Congo; Zaire",
    "CF": "Cent Afr Republ",
    "CG": "Rep Congo",
    "CI": "Cote Ivoire; Ivory Coast",
    "CN": "Peoples R China; PR China; PRC",
    "CV": "Cape Verde",
    "DE": "Fed Rep Ger; Ger Dem Rep; West Germany; Deutschland",
    "DO": "Dominican Rep",
    "ES": "España",
    "BR": "Brasil",
    "GB": "England; Scotland; Wales; North Ireland; Northern Ireland; UK; Great Britain",
    "IT": "Italia",
    "KR": "Korea; Republic of Korea",
    "LY": "Libyan Arab Jamahiriya",
    "MK": "Macedonia",
    "MO": "Macau",
    "NL": "The Netherlands",
    "PG": "Papua N Guinea",
    "SZ": "Swaziland",
    "TR": "Turkey",
    "TT": "Trinidad Tobago; Trinid & Tobago",
    "US": "USA",
}
# Web of Science ends older American addresses with the state, and newer ones with "MI 48104 USA".
_AMERICAN = re.compile(
    r"\bUSA$|^(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]"
    r"|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])(?: \d{5}(?:-\d{4})?)?$"
)
_INSTITUTION = (
    re.compile(r"\buniv|\bpolite[ck]n|\bpolytech", re.I),
    re.compile(r"\b(?:academy|acad|college|hospital|hosp|museum|inc|ltd|corp\w*|gmbh)\b", re.I),
    re.compile(r"\b(?:inst|istit|ecole|école|hochschule|school|cent(?:er|re)|laborator)", re.I),
)
_SUBDIVISION = re.compile(r"(?:dep(?:t|art)|d[ié]part|division|facult|section|unit\b)", re.I)


@cache
def _countries() -> dict[str, str]:
    import pycountry

    names: dict[str, str] = {}
    for entry in pycountry.countries:
        name = _SHORT_NAMES.get(entry.alpha_2) or getattr(entry, "common_name", None) or entry.name
        official = getattr(entry, "official_name", name)
        names |= {plainly(spelling): name for spelling in (name, entry.name, official)}
        names[entry.alpha_2] = names[entry.alpha_3] = name
    names["XK"] = names["kosovo"] = _SHORT_NAMES["XK"]
    for code, spellings in _OTHER_NAMES.items():
        names |= {plainly(spelling): names[code] for spelling in spellings.split(";")}
    return names


def country(written: str) -> str | None:
    """One spelling for a country's name or ISO code."""
    return _countries().get(plainly(written)) or _countries().get(written)


@lru_cache(maxsize=4096)
def _country_ending(last_part: str) -> str | None:
    # By name only: at the end of an address, CA is California.
    named = _countries().get(plainly(re.sub(r"\d", "", last_part)))
    return named or (country("US") if _AMERICAN.search(last_part) else None)


def _trimmed(address: str) -> str:
    if "@" in address:
        address = re.sub(r"(?:Electronic address:|[Ee]-?mail:)? ?(?<!\S)\S+@\S+", "", address)
    return address.strip(" .;")


def countries_of(addresses: Iterable[str]) -> list[str]:
    return distinct([_country_ending(_trimmed(a).rpartition(",")[2].strip()) for a in addresses])


def institutions_of(addresses: Iterable[str]) -> list[str]:
    """Departments, institutions and streets come in any order, so go by their words."""
    return distinct(_institution(address) for address in addresses)


@lru_cache(maxsize=4096)
def _institution(address: str) -> str:
    parts = [part.strip() for part in _trimmed(address).split(",")]
    whole = [part for part in parts if not _SUBDIVISION.match(part)] or parts
    return next((part for sign in _INSTITUTION for part in whole if sign.search(part)), whole[0])
