"""Take markup and publishers' boilerplate out of text, and leave the author's words alone."""

import html
import html.entities
import re
import unicodedata
from itertools import dropwhile

# RE2 patterns that pick out the few values worth a visit from Python.
_MARKUP = (
    r"</|/>|<(?:br|p|BR|P)>|<\w+[: ][\w:-]+[=>]|&#?\w+;"
    r"""|\\(?:["'`^~=.&%#]|(?:[cvuHkroOlLi]|ss|aa|AA|ae|AE|oe|OE|dj|DJ|it|em|bf|sl|sc|tt)\b"""
    r"|emph|text[a-z]|underline|url|href|mkbib)"
    r"|[\x00-\x08\x0b-\x1f\x7f\x{ad}\x{feff}\x{300}-\x{36f}\x{1160}-\x{11ff}\x{3099}\x{309a}]"
)
_NOTICE_SIGNS = (
    "©", "Ⓒ", "ⓒ", "(c)", "(C)", "opyright", "OPYRIGHT", "ights reserved", "ights Reserved",
    "ublished ", "ABSTRACT ", "Database Record", "Personal use of", "see fulltext", "as a PDF",
)  # fmt: skip
LINE_NEEDS_CLEANING = _MARKUP + r"|[\t\n\x{a0}\x{2000}-\x{200b}\x{202f}]|  |^\[|^.{0,4}$"
TEXT_NEEDS_CLEANING = "|".join(
    [_MARKUP, r"^(?i:abstract|summary)|^.{0,99}$", *map(re.escape, _NOTICE_SIGNS)]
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
_SURELY_MARKUP = re.compile(rf"</\w|/>|<(?:br|p|{_PREFIX}\w+)>|<\w+ [\w:-]+=[\"']", re.I)
_UNSEEN = re.compile(
    r"<(style|script|etx|(?:mml:)?annotation)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->|<!doctype[^<>]*>"
    r"|<!\[CDATA\[|<(?:jats:)?(title|h\d)>\s*(?:abstract|summary)[\s.:]*</(?:jats:)?\2>",
    re.I,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,32}));")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")

# Each accent with its combining mark and the letters that really take it.
_ACCENTS = {
    '"': ("\u0308", "aeiouy"),
    "'": ("\u0301", "aeiouycnszlr"),
    "`": ("\u0300", "aeiou"),
    "^": ("\u0302", "aeiouwy"),
    "~": ("\u0303", "aeiouny"),
    "=": ("\u0304", "aeiou"),
    ".": ("\u0307", "zeicg"),
    "c": ("\u0327", "cstgkln"),
    "v": ("\u030c", "cdenrstzlg"),
    "u": ("\u0306", "agiueo"),
    "H": ("\u030b", "ou"),
    "k": ("\u0328", "aeiu"),
    "r": ("\u030a", "au"),
}
_LETTERS = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ",
    "oe": "œ", "OE": "Œ", "i": "ı", "dj": "đ", "DJ": "Đ",
}  # fmt: skip
_ACCENT = re.compile(
    r"""(\{)?(?<!\\)\\(["'`^~=.]|[cvuHkr](?=[ {]))"""
    r"(?:\{(?:\\(i) ?|([a-zA-Z]))\}|\\(i)(?:\{\}| (?=[a-z]))?|\{\\(i)\}|(?:(?<=\w) )?([a-zA-Z]))(?(1)\})"
)
_ANY_ACCENT = re.compile(r"""\\(?:["'`^~=.]|[cvuHkr][ {])""")  # far quicker to search for
_NAMES = "|".join(_LETTERS)
_ANY_LETTER = re.compile(rf"\\(?:{_NAMES})\b")
_LETTER = re.compile(
    rf"\{{\\({_NAMES}) ?\}}|\\({_NAMES})\{{\}}|(?<=[A-Za-z])\\(ss|o|l|aa|ae)(?: (?=[a-z])|\b(?![_^]))"
)
_STYLE = re.compile(
    r"\\(?:emph|text(?:it|bf|sc|tt|rm|sf|sl|normal|superscript|subscript)|underline|url"
    r"|mkbib(?:emph|quote)|href\{[^{}]*\})\{([^{}]*)\}|\{\\(?:it|em|bf|sl|sc|tt) ([^{}]*)\}"
)
_MATHS = re.compile(r"(\$(?<!\\\$)[^$]{1,500}\$)")
_ESCAPE = re.compile(r"\\(?<!\\\\)([&%#])")

_PLACEHOLDER = re.compile(
    r"[\W_]*(?:no (?:abstract|title|author names?|summary)(?: is)?"
    r"(?: (?:available|provided|found|given))?(?: for this \w+)?"
    r"|(?:an )?abstract(?: is)? (?:not available|unavailable|missing)(?: for this \w+)?"
    r"|this \w+ (?:does not have an|has no) abstract|without abstract|not available)?[\W_]*",
    re.I,
)
MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "\\N"})
# "Abstract We show ...", but not "Abstract art" or "Abstract Meaning Representation".
_HEADING = re.compile(
    r"(?:Abstract|ABSTRACT|Summary|SUMMARY)(?:\s*[:.—–]\s*| - | *\n\s*)(?=\S)"
    r"|(?:Abstract|ABSTRACT)\s*(?=(?:The|This|We|In|An?|Background|Introduction|Objective)\b)"
    r"|(?:Abstract|ABSTRACT)\s+(?=[A-Z])(?![A-Z][a-z]+ [A-Z][a-z]|Art\b|Algebra\b|Expressionis)"
)

_YEAR = r"(?:19|20)\d\d\b"
_SIGN = r"(?:[©Ⓒⓒ]|\([cC]\))"
_SENTENCE_START = r"(?:(?<=[.!?)\]\"”])|(?<=[.!?)\]\"”]\s)|(?<=\n)|^)"
_NOTICE = re.compile(
    rf"(?:(?:Crown |British Crown )?(?:Copyright|COPYRIGHT):? ?)?(?:[©Ⓒⓒ]|{_SIGN}(?= ?{_YEAR}))"
    rf"(?=,? ?(?:Copyright,? )?{_YEAR})"
    rf"|(?:Crown )?Copyright:? ?{_SIGN}"
    rf"|{_SENTENCE_START}(?:[©Ⓒⓒ]|(?:Crown )?(?:Copyright|COPYRIGHT),? \(?{_YEAR}"
    rf"|\([cC]\) (?=The Authors?\b|[A-Z][^.;]{{0,80}} {_YEAR}\.?$)"
    rf"|Copyright (?:by )?[A-Z][^\n]{{0,120}} {_YEAR}\.?$"
    rf"|(?:{_YEAR} )?Published (?:{_YEAR} )?by (?:[A-Z][^\n]{{0,60}} (?:Press|Publishing)\b"
    r"|Elsevier|Oxford|Wiley|John Wiley|Springer|BMJ|AIP|IOP|Wolters)"
    r"|Personal use of this material is permitted|This content is only available as a PDF"
    r"|\[(?:Figure|Image|Table) not available: see fulltext"
    r"|All [Rr]ights [Rr]eserved|This article is protected by copyright"
    r"|Copyright of .{1,200} is the property of|\(Psyc(?:INFO|Info) Database Record"
    r"|\[ABSTRACT FROM [A-Z]+\]|\(ABSTRACT TRUNCATED)"
)
_LEADING_NOTICE = re.compile(
    rf"(?:(?:Copyright:? ?)?(?:[©Ⓒⓒ]|{_SIGN} ?{_YEAR})|(?=Published by Elsevier|All rights reserved))"
    r".{0,200}?(?:[Aa]ll [Rr]ights [Rr]eserved\.?"
    r"|Published by Elsevier [\w. ]{2,9}\.|\b(?:Ltd|Inc|LLC|GmbH|B\.V|S\.A|AG|IEEE|ACM|Authors?|Author\(s\)|et al)(?:\.| (?=[A-Z]))"
    rf"|(?<=[a-z]{{3}})\.|(?<=\d{{4}})\.)\s*(?=[A-Z])"
)
_LEGAL = re.compile(
    r"©|copyright|licen[cs]|rights|permi[st]|publish|distribut|reproduc|access|government"
    r"|public domain|abstract|warranty|individual use",
    re.I,
)
LONGEST_NOTICE = 900


def clean_line(value: str) -> str | None:
    """A title, a venue or a keyword, on one line."""
    line = " ".join(without_markup(value).replace("\u200b", "").split())
    is_placeholder = line.startswith("[") and _PLACEHOLDER.fullmatch(line)
    return None if line in MISSING or is_placeholder else line


def clean_text(value: str) -> str | None:
    """An abstract or a body. Its lines are kept."""
    text = _without_notices(without_markup(value).strip())
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    if len(text) < 100 and (text in MISSING or _PLACEHOLDER.fullmatch(text)):
        return None
    return text


def without_markup(text: str) -> str:
    shows_code = ("```" in text or "::\n" in text) and not text.startswith("<")
    if "&" in text and not shows_code:
        # Twice, since exports often escape what was already escaped.
        text = _ENTITY.sub(_character, _ENTITY.sub(_character, text))
    # "<p>" or "a<b>c" alone may be maths: a closing tag or an attribute shows that it is not.
    if "<" in text and not shows_code and _SURELY_MARKUP.search(text):
        text = _TAG.sub(_gap, _UNSEEN.sub(" ", text))
        text = re.sub(r"(?:[ \t]*\0[ \t\n]*)+", "\n", text) if "\0" in text else text
    if "\\" in text:
        text = without_latex(text)
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
        # Text taken from a typeset page has soft hyphens where hyphens were printed.
        text = text.replace("\xad", "-" if re.search("\xad *\n", text) else "").replace(
            "\ufeff", ""
        )
    return unicodedata.normalize("NFC", text)


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return html.entities.html5.get(entity[1] + ";", entity[0])
    return html.unescape(entity[0])


def _gap(tag: re.Match[str]) -> str:
    return "\0" if _BLOCK.fullmatch(tag[1] or tag[2]) else ""


def without_latex(text: str) -> str:
    """Accents and styles go; maths stays as it was written."""
    if _ANY_ACCENT.search(text):
        text = _ACCENT.sub(_accented, text)
    parts = _MATHS.split(text)
    for i in range(0, len(parts), 2):
        if "\\" in parts[i]:
            prose = parts[i]
            if _ANY_LETTER.search(prose):
                prose = _LETTER.sub(lambda match: _LETTERS[match[match.lastindex or 0]], prose)
            for _ in range(2):  # styles nest
                prose = _STYLE.sub(lambda match: match[1] or match[2] or "", prose)
            parts[i] = _ESCAPE.sub(r"\1", prose)
    return "".join(parts)


def _accented(match: re.Match[str]) -> str:
    mark, takers = _ACCENTS[match[2]]
    letter = match[match.lastindex or 0]
    if "{" not in match[0]:
        starts_word = not match.string[match.start() - 1 : match.start()].isalpha()
        closes_later = "\\" + match[2] in match.string[match.end() : match.end() + 200]
        is_escaped_quote = match[2] == '"' and starts_word and closes_later and letter.islower()
        if letter.lower() not in takers or is_escaped_quote:
            return match[0]
    return letter + mark


def _without_notices(text: str) -> str:
    for _ in range(3):  # "© 2017 The Authors. © 2017 The Society." is two
        if leading := _LEADING_NOTICE.match(text):
            text = text[leading.end() :]
    # Plain searches find the neighborhood far sooner than the pattern would.
    tail = max(0, len(text) - LONGEST_NOTICE)
    signs = [at for sign in _NOTICE_SIGNS if (at := text.find(sign, tail)) >= 0]
    notice = _NOTICE.search(text, max(0, min(signs) - 40)) if signs else None
    if not notice:
        return text
    # A page's footer can land in the middle of an abstract, which then goes on.
    sentences = re.split(r"(?<=\.\s)", text[notice.start() :])
    rest = dropwhile(lambda sentence: not _is_prose(sentence), sentences)
    return (text[: notice.start()] + "".join(rest)).strip()


def _is_prose(sentence: str) -> bool:
    return sum(map(str.islower, sentence.split())) >= 8 and not _LEGAL.search(sentence)
