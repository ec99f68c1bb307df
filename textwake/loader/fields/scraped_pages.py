"""A publisher's web page, buttons and all, that a database scraped in place of an abstract."""

import re
from itertools import groupby

# Python searches far faster if each alternative starts with a plain letter.
LABELS = (
    "Add to [Ff]avorites|Advanced Search|Authors Info|Citation Alert|Close Modal"
    "|Download [Cc]itations?|Export [Cc]itations?|Track [Cc]itations?"
    "|Get [Aa]ccess|Request [Pp]ermissions?"
    "|Save to Binder|Search for (?:more papers|other works) by|Share on|Share Icon|Sign [Ii]n to"
    "|Total Downloads|View Metrics|View Profile|alert preferences|have access to this content"
)
_LABEL = re.compile(LABELS)
# Labels are in title case. Prose has at least this many words in lower case, and this share.
_LEAST_LOWER_CASE, _SHARE_LOWER_CASE = 4, 0.6
# An abstract about the web may well quote a label or two.
_LEAST_LABELS = 4
_MOST_CHARACTERS_PER_LABEL = 1000


def cut_labels(text: str) -> tuple[str, list[str]]:
    """Of a text thick with different buttons' labels, the sentences of prose, and all the rest."""
    # Looking for two words first spares most texts the slower pattern.
    if "itation" not in text and "ccess" not in text:
        return text, []
    n_labels = len(set(_LABEL.findall(text)))
    if n_labels < max(_LEAST_LABELS, len(text) / _MOST_CHARACTERS_PER_LABEL):
        return text, []
    kept: list[str] = []
    cuts: list[str] = []
    for is_prose, sentences in groupby(re.split(r"(?<=\.)\s+", text), _is_prose):
        (kept if is_prose else cuts).append(" ".join(sentences))
    return " ".join(kept), cuts


def _is_prose(sentence: str) -> bool:
    words = sentence.split()
    enough = max(_LEAST_LOWER_CASE, _SHARE_LOWER_CASE * len(words))
    return sum(map(str.islower, words)) >= enough and not _LABEL.search(sentence)
