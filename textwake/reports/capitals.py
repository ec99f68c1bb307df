"""Older records give titles, venues and names in capitals. A report shows them in title case."""

import re
from collections.abc import Iterable

SMALL_WORDS = {
    "a", "an", "and", "as", "at", "but", "by", "for", "from", "in", "into", "of", "on", "or", "the",
    "to", "with", "de", "del", "der", "des", "di", "du", "et", "la", "le", "und", "von", "y",
}  # fmt: skip
# Those that a collection's titles are unlikely to show.
ACRONYMS = {"ACM", "AD", "EU", "IEEE", "IET", "JAMA", "MIS", "MIT", "PLOS", "SIAM", "UK", "USA"}
# One word of up to this many letters is taken for an acronym, such as a conference's.
LONGEST_ACRONYM = 5
# A title that is merely full of acronyms has fewer.
CAPITALS_PER_SMALL_LETTER = 6

WORD = re.compile(r"[^\W\d_]+(?:['’]S\b)?")
CAPITAL_RUN = re.compile(r"\b[A-Z]{2,}(?:[ &:-]+[A-Z]{2,})+\b")
LONG_CAPITAL_WORD = re.compile(r"[A-Z]{8}")
ROMAN_NUMERAL = r"X{0,3}(?:IX|IV|V?I{0,3})"
NO_VOWEL = r"[B-DF-HJ-NP-TV-XZ]+"
STAYS_CAPITAL = re.compile(f"{ROMAN_NUMERAL}|{NO_VOWEL}")
# As in "OKAFOR, NE" and "OKAFOR NE". With a vowel, three letters are more likely a name.
INITIALS = re.compile(rf"(?<=[ ,])(?:[A-Z]{{1,2}}|{NO_VOWEL})$")


def _shouts(text: str) -> bool:
    """A few small letters do not save a title, as in "THE 9th CENTURY"."""
    if not text[:5].isupper():
        return False
    return sum(map(str.isupper, text)) > CAPITALS_PER_SMALL_LETTER * sum(map(str.islower, text))


class Capitals:
    """`acronyms` are the words that the collection's other titles write in capitals."""

    def __init__(self, acronyms: Iterable[str] = ()) -> None:
        self._acronyms = ACRONYMS | set(acronyms)

    def title(self, text: str) -> str:
        if len(text) <= LONGEST_ACRONYM and " " not in text:
            return text
        if _shouts(text):
            return WORD.sub(self._word, text)
        if LONG_CAPITAL_WORD.search(text):
            return CAPITAL_RUN.sub(self._run, text)
        return text

    def person(self, name: str) -> str:
        if not name.isupper() or len(name.split()) == 1:
            return self.title(name)
        initials = INITIALS.search(name)
        end = initials.start() if initials else len(name)
        return name[:end].title() + name[end:]

    def reference(self, label: str) -> str:
        """A printed reference has its author first, and may shout in any of its parts."""
        author, *others = label.split(", ")
        parts = [part for part in others if not part.startswith("DOI ")]
        return ", ".join([self.person(author), *map(self.title, parts)])

    def _run(self, run: re.Match[str]) -> str:
        """Several words in capitals within ordinary text, unless all could be acronyms."""
        return WORD.sub(self._word, run[0]) if LONG_CAPITAL_WORD.search(run[0]) else run[0]

    def _word(self, match: re.Match[str]) -> str:
        word, text, start = match[0], match.string, match.start()
        if not word.isupper():
            return word
        if start and text[start - 1].isdigit():
            return word.lower() if word in ("ST", "ND", "RD", "TH", "S") else word
        if word.lower() in SMALL_WORDS:
            before = text[:start]
            starts_phrase = not before.strip() or before.endswith((": ", ". ", "? ", " - "))
            return word.capitalize() if starts_phrase else word.lower()
        if word in self._acronyms or STAYS_CAPITAL.fullmatch(word):
            return word
        return word.capitalize()
