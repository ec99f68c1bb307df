"""Copyright notices, which publishers put before or after an abstract."""

import re
from itertools import dropwhile

# Every notice has one of these in it.
SIGNS = (
    "©", "Ⓒ", "ⓒ", "(c)", "(C)", "opyright", "OPYRIGHT", "ights reserved", "ights Reserved",
    "ublished ", "ABSTRACT ", "Database Record", "Personal use of", "see fulltext", "as a PDF",
)  # fmt: skip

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
    rf"(?:(?:Copyright:? ?)?(?:[©Ⓒⓒ]|{_SIGN} ?{_YEAR})"
    r"|(?=Published by Elsevier|All rights reserved))"
    r".{0,200}?(?:[Aa]ll [Rr]ights [Rr]eserved\.?"
    r"|Published by Elsevier [\w. ]{2,9}\."
    r"|\b(?:Ltd|Inc|LLC|GmbH|B\.V|S\.A|AG|IEEE|ACM|Authors?|Author\(s\)|et al)(?:\.| (?=[A-Z]))"
    rf"|(?<=[a-z]{{3}})\.|(?<=\d{{4}})\.)\s*(?=[A-Z])"
)
_LEGAL = re.compile(
    r"©|copyright|licen[cs]|rights|permi[st]|publish|distribut|reproduc|access|government"
    r"|public domain|abstract|warranty|individual use",
    re.I,
)
LONGEST_NOTICE = 900


def without_notices(text: str) -> str:
    for _ in range(3):  # "© 2017 The Authors. © 2017 The Society." is two
        if leading := _LEADING_NOTICE.match(text):
            text = text[leading.end() :]
        else:
            break
    # Plain searches find the neighborhood far sooner than the pattern would.
    tail = max(0, len(text) - LONGEST_NOTICE)
    signs = [at for sign in SIGNS if (at := text.find(sign, tail)) >= 0]
    notice = _NOTICE.search(text, max(0, min(signs) - 40)) if signs else None
    if not notice:
        return text
    # A page's footer can land in the middle of an abstract, which then goes on.
    sentences = re.split(r"(?<=\.\s)", text[notice.start() :])
    rest = dropwhile(lambda sentence: not _is_prose(sentence), sentences)
    return (text[: notice.start()] + "".join(rest)).strip()


def _is_prose(sentence: str) -> bool:
    return sum(map(str.islower, sentence.split())) >= 8 and not _LEGAL.search(sentence)
