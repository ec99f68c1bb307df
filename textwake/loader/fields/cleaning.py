"""Take markup and publishers' boilerplate out of text, and leave the author's words alone."""

import html
import html.entities
import re
import unicodedata
from typing import NamedTuple

from textwake.loader.fields import latex, notices, scraped_pages

# RE2 patterns that pick out the few values worth a visit from Python.
_MARKUP = (
    r"</|/>|<(?:br|p|BR|P)>|<\w+[: ][\w:-]+[=>]|&[# ]?\w+;"
    r"""|\\(?:["'`^~=.&%#]|(?:[cvuHkroOlLij]|ss|aa|AA|ae|AE|oe|OE|dj|DJ|th|TH|dh|DH|ng|NG)\b"""
    r"|(?:it|em|bf|sl|sc|tt)\b|emph|text[a-z]|underline|url|href|mkbib)"
    r"|[\x00-\x08\x0b-\x1f\x7f\x{a0}\x{ad}\x{feff}\x{300}-\x{36f}\x{1160}-\x{11ff}\x{3099}\x{309a}]"
)
LINE_NEEDS_CLEANING = _MARKUP + r"|[\t\n\x{2000}-\x{200b}\x{202f}]|  |^\[|^.{0,4}$"
# Placeholders are found by their start: asking for any short text is four times slower.
TEXT_NEEDS_CLEANING = "|".join(
    [
        _MARKUP,
        scraped_pages.LABELS,
        *map(re.escape, notices.SIGNS),
        r"^[[:punct:]\s–—…]*(?i:abstract|summary|not? |an abs|this \w+ (?:does|has) no|without|$)",
        "^.{0,4}$",
    ]
)

_BLOCKS = (
    "p|br|div|li|ul|ol|dl|dt|dd|h[1-6]|hr|tr|td|th|table|tbody|thead|blockquote|pre|sec|section"
    "|title|list|list-item|abstract|abstracttext|body|html|head|article|figure|figcaption|label"
)
_INLINE = (
    "a|b|i|u|s|em|strong|sub|sup|inf|span|font|small|big|tt|code|sc|scp|italic|bold|underline|img"
    "|monospace|roman|uri|url|ext-link|xref|named-content|styled-content|inline-formula|formula"
    "|disp-formula|inline-graphic|alternatives|tex|tex-math|etx|math|mi|mo|mn|mrow|msub|msup"
    "|msubsup|mfrac|msqrt|mtext|mover|mstyle|semantics|meta|link|center|cite|ital|it"
)
_PREFIX = r"(?:jats|mml|m|ns\d+|ce|o|xhtml):"
_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
_TAG = re.compile(rf"</?(?:{_PREFIX}([\w.-]+)|({_BLOCKS}|{_INLINE})){_ATTRIBUTES}", re.I)
_BLOCK = re.compile(_BLOCKS, re.I)
_SURELY_MARKUP = re.compile(
    rf"</\w|/>|<(?:br|{_PREFIX}\w+)>|<\w+ [\w:-]+=[\"']|^<p>|\.\s*<p>", re.I
)
_UNSEEN = re.compile(
    r"<(style|script|etx|(?:mml:)?annotation)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->|<!doctype[^<>]*>"
    r"|<!\[CDATA\[|<(?:jats:)?(title|h\d)>\s*(?:abstract|summary)[\s.:]*</(?:jats:)?\2>",
    re.I,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,32}));")
# Web of Science writes "Ja & eacute;n". Names that are also words, as in "import & trade;", stay.
_SPACED_ENTITY = re.compile(
    r"( ?)& ([A-Za-z](?:acute|grave|uml|circ|tilde|cedil|caron|slash|ring|macr|breve|ogon|strok"
    r"|dblac)|imath|szlig|[ao]elig|(?:PLUSMN|SIM|COPY)(?=; ?\d));"
)
_MAY_BE_SPACED_ENTITY = re.compile(r"& [A-Za-z]+;")  # far quicker to search for
# With a terminal's color code, if it starts one.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xa0](?:(?<=\x1b)\[[0-9;]*m)?")

_PLACEHOLDER = re.compile(
    r"[\W_]*(?:no (?:abstract|title|author names?|summary)(?: is)?"
    r"(?: (?:available|provided|found|given))?(?: for this \w+)?"
    r"|(?:an )?abstract(?: is)? (?:not available|unavailable|missing)(?: for this \w+)?"
    r"|this \w+ (?:does not have an|has no) abstract|without abstract|not available)?[\W_]*",
    re.I,
)
MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "\\N"})
# "Abstract We show ...", but not "Abstract Interpretation is ...", where it may be an adjective.
_OPENING_WORDS = (
    "The|This|These|There|We|Our|It|In|An?|For|As|At|By|On|To|With|From|If|Let|Given|Here|Since"
    "|Although|While|When|Despite|Using|Many|Most|Several|Some|One|Two|Recent(?:ly)?"
    "|(?i:background|introduction|objectives?|purpose|aims?)(?=:| [A-Z])"
)
_HEADING = re.compile(
    r"(?:Abstract|ABSTRACT|Summary|SUMMARY)(?:\s*[:.—–]\s*| - |  +| *\n\s*)(?=\S)"
    rf"|(?:Abstract|ABSTRACT) ?(?=(?:{_OPENING_WORDS})[ ,:])"
    r"|ABSTRACT (?=[A-Z][a-z])"
)


class Cleaned(NamedTuple):
    text: str | None
    cuts: list[str]  # the notices and web pages' labels that were taken out, as they stood


def clean_line(value: str) -> str | None:
    """A title, a venue or a keyword, on one line."""
    line = " ".join(without_markup(value).replace("\u200b", "").split())
    is_placeholder = line.startswith("[") and _PLACEHOLDER.fullmatch(line)
    return None if line in MISSING or is_placeholder else line


def clean_text_with_cuts(value: str) -> Cleaned:
    """An abstract or a body. Its lines are kept."""
    text, labels = scraped_pages.cut_labels(without_markup(value).strip())
    text, found = notices.cut_notices(text)
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    is_placeholder = len(text) < 100 and (text in MISSING or _PLACEHOLDER.fullmatch(text))
    return Cleaned(None if is_placeholder else text, labels + found)


def without_markup(text: str) -> str:
    shows_code = ("```" in text or "::\n" in text) and not text.startswith("<")
    if "&" in text and not shows_code:
        text = without_entities(text)
    # "<p>" or "a<b>c" alone may be maths: a closing tag or an attribute shows that it is not.
    if "<" in text and not shows_code and _SURELY_MARKUP.search(text):
        text = _TAG.sub(_gap, _UNSEEN.sub(" ", text))
        text = re.sub(r"(?:[ \t]*\0[ \t\n]*)+", "\n", text) if "\0" in text else text
    if "\\" in text:
        text = latex.without_latex(text)
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
        # Text taken from a typeset page has soft hyphens where hyphens were printed.
        is_typeset = bool(re.search("\xad *\n", text))
        text = text.replace("\xad", "-" if is_typeset else "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", text)


def without_entities(text: str) -> str:
    if _MAY_BE_SPACED_ENTITY.search(text):
        text = _SPACED_ENTITY.sub(_spaced_character, text)
    # Twice, since exports often escape what was already escaped.
    return _ENTITY.sub(_character, _ENTITY.sub(_character, text))


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return html.entities.html5.get(entity[1] + ";", entity[0])
    return html.unescape(entity[0])


def _spaced_character(entity: re.Match[str]) -> str:
    """The space before it was added too, unless a word starts there: "the Étude", "face à la"."""
    space, name = entity.groups()
    character = html.entities.html5.get((name.lower() if name.isupper() else name) + ";")
    if character is None:
        return entity[0]
    before = entity.string[max(entity.start() - 1, 0) : entity.start()]
    is_word = name == "agrave" and entity.string.startswith(" ", entity.end())
    continues_word = character.islower() or (character.isupper() and before.isupper())
    is_joined = continues_word and not is_word and before not in ".,;:"
    return character if is_joined else space + character


def _gap(tag: re.Match[str]) -> str:
    return "\0" if _BLOCK.fullmatch(tag[1] or tag[2]) else ""
