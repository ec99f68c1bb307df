"""LaTeX in titles, names and abstracts."""

import re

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
    r"(?:\{(?:\\(i) ?|([a-zA-Z]))\}|\\(i)(?:\{\}| (?=[a-z]))?"
    r"|(?:(?<=\w) )?([a-zA-Z]))(?(1)\})"
)
_ANY_ACCENT = re.compile(r"""\\(?:["'`^~=.]|[cvuHkr][ {])""")  # far quicker to search for
_NAMES = "|".join(_LETTERS)
_ANY_LETTER = re.compile(rf"\\(?:{_NAMES})\b")
_LETTER = re.compile(
    rf"\{{\\({_NAMES}) ?\}}|\\({_NAMES})\{{\}}"
    r"|(?<=[A-Za-z])\\(ss|o|l|aa|ae)(?: (?=[a-z])|\b(?![_^]))"
)
_STYLE = re.compile(
    r"\\(?:emph|text(?:it|bf|sc|tt|rm|sf|sl|normal|superscript|subscript)|underline|url"
    r"|mkbib(?:emph|quote)|href\{[^{}]*\})\{([^{}]*)\}|\{\\(?:it|em|bf|sl|sc|tt) ([^{}]*)\}"
)
_MATHS = re.compile(r"(\$(?<!\\\$)[^$]{1,500}\$)")
_ESCAPE = re.compile(r"\\(?<!\\\\)([&%#])")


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
