"""Mail: each message's own words, without what it quotes and without its signature."""

import email
import email.errors
import email.header
import email.utils
import hashlib
import io
import json
import re
from collections.abc import Iterator
from email.message import Message
from itertools import chain, pairwise

from textwake.loader import limits
from textwake.loader.containers.file import File, encoding_of
from textwake.loader.fields import bylines, cleaning, dates
from textwake.loader.fields.cells import unwrapped
from textwake.loader.readers.draft import Draft
from textwake.loader.record import Person

EXTRA_TYPES = {"in_reply_to": "VARCHAR"}

# Not every archive escapes a body's "From ", so a separator must also have a time in it.
_SEPARATOR = re.compile(r"(?:\xef\xbb\xbf)?From \S.{0,200}\d:\d\d")
_HEADER = r"[A-Za-z][\w-]*:"
_MAIL_HEADER = re.compile(
    r"^(?:message-id|received|mime-version|return-path|delivered-to): ", re.I | re.M
)
_REPLY_MARKS = re.compile(
    r"^(?:\s*(?:(?:re|fwd?|aw|wg|sv|tr|rv|res|enc|r)(?:\[\d+\])? ?:"
    r"|\W{1,3}spam\W{1,3}|\[[^\][ ]{1,40}\]))+",
    re.I,
)
# Subjects that say nothing of the message: a mail program's, a digest's, and a thread's former one.
_NO_SUBJECT = re.compile(
    r"^[(<\[]?(?:no subject|none)[)>\]]?$"
    r"|\S+ digest,? (?:vol(?:ume)?\.? ?\d+,? ?(?:issue |#)|#)\d+(?: - \d+ msgs?)?"
    r"|[(\[]was[: ].*",
    re.I,
)
_REST_IS_NOT_THEIRS = re.compile(
    r"^(?:-- ?|_{20,}|-{2,} ?(?:original |forwarded |urspr\S+ |weitergeleitete |next )"
    r"(?:message|nachricht|part) ?-{2,}"
    r"|-{2,} ?(?:message d'origine|mensaje original|messaggio originale"
    r"|mensagem original|oorspronkelijk bericht|message transféré|mensaje reenviado) ?-{2,}"
    r"|-{3,} ?forwarded by .*|begin forwarded message:|-----BEGIN PGP SIGNATURE-----"
    r"|(?:sent from my|von meinem|envoyé de mon|enviado desde mi) .{1,40}"
    r"|\*?(?:from|von|de|da|van) ?:.*\n"
    r"\*?(?:sent|date|to|gesendet|datum|an|envoyé|enviado(?: el)?|inviato|verzonden) ?:.*"
    r")[ \t]*$",
    re.I | re.M,
)
# What a list's software writes in place of the parts that it took out.
_SCRUBBED = re.compile(
    r"^An? [\w -]{1,40} was scrubbed\.\.\.$"
    r"(?:\n(?:name|type|size|desc|url|from|subject|date) ?:.*)*"
    r"|\[\[(?:alternat\w+ \w+ version deleted|elided \w+ spam)\]\]",
    re.I | re.M,
)
# A rule of any marks, and a few last lines on how to leave the list.
_FOOTER = re.compile(
    r"^[-_.=*~]{20,} *\n(?=(?:.*\n){0,5}?.*un\]?subscribe)(?:.*\n){0,7}.*\Z", re.I | re.M
)
_QUOTED = re.compile(r"[ \t]{0,8}(?:[A-Z]{2,3})?>|\| ")
_WROTE = re.compile(
    r"\b(?:wrote|writes|said|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał\w?"
    r"|пишет|написал\w?)\b|写道|書きました|@|\d:\d\d",
    re.I,
)
# Some archives write "sending from" or "mailing off" for the @, and swap letters for @ and |.
_SCRAMBLED = re.compile(r"(\S+) (?:@end\S+ \Srom|m@\S+ o\S\S) (\S+)")
# Mail programs name the standard character set, but write Windows' larger one.
_SUPERSETS = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
}
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Il|Em|Op|Den) .*[\d,]")


def is_mbox(start: bytes) -> bool:
    return bool(re.match(rf"\s*{_SEPARATOR.pattern}.*\n{_HEADER}", _unix(start)))


def is_message(start: bytes) -> bool:
    """A single message, as in an .eml file or a Maildir."""
    headers = _unix(start).partition("\n\n")[0]
    return bool(re.match(_HEADER, headers) and _MAIL_HEADER.search(headers))


def _unix(start: bytes) -> str:
    return re.sub(r"\r\n?", "\n", start.decode("latin-1"))


def mbox(file: File) -> Iterator[Draft]:
    """A message that an archive holds twice, as those of mailing lists do, is read once."""
    seen: dict[str | None, int] = {}
    for separator, written in _messages(file):
        record = message(written, file.name)
        if not dates.year_of(record.date):
            record.date = _delivered(separator) or record.date
        content = hash((record.title, record.text, record.date))
        if record.id in seen and seen[record.id] != content:
            record.id = f"{record.id}#{_digest(written)}"
        seen.setdefault(record.id, content)
        yield record


def _messages(file: File) -> Iterator[tuple[str, bytes]]:
    """Latin-1 keeps every byte for the message to decode, and lets lines end in any way."""
    separator, body = "", bytearray()
    with io.TextIOWrapper(file.open(), "latin-1") as text:
        lines = iter(lambda: text.readline(limits.MESSAGE_BYTES), "")
        for line, following in pairwise(chain(lines, [""])):
            if _SEPARATOR.match(line) and re.match(_HEADER + r"|[A-Za-z-]*\Z", following):
                if separator:
                    yield separator, bytes(body)
                separator, body = line, bytearray()
            else:
                body += (line[1:] if line.startswith(">From ") else line).encode("latin-1")
            if len(body) >= limits.MESSAGE_BYTES:
                raise limits.OverLimit(
                    f"{file.name} has a message of more than {limits.MESSAGE_BYTES:,} bytes; "
                    "remove its attachments."
                )
    yield separator, bytes(body)


def _delivered(separator: str) -> str | None:
    found = re.search(r"[A-Z][a-z]{2} +\d\d? \d.*", separator)
    return found[0] if found else None


def _digest(written: bytes) -> str:
    return hashlib.sha256(written.strip()).hexdigest()[:16]


def message(written: bytes, name: str) -> Draft:
    try:
        parsed = email.message_from_bytes(written)
        body = _body(parsed)
    except RecursionError as error:
        raise limits.nested_too_deeply(name) from error
    parent = _header(parsed, "In-Reply-To").partition(">")[0].rpartition("<")[2]
    listed = re.search(r"<([^.<>@]+)", _header(parsed, "List-Id"))
    return Draft(
        id=_header(parsed, "Message-ID").strip("<> ") or _digest(written),
        title=_subject(_header(parsed, "Subject")),
        text=own_words(body),
        date=_header(parsed, "Date"),
        authors=[_sender(_header(parsed, "From"))],
        venue=listed and listed[1],
        document_type="mail",
        extra=json.dumps({"in_reply_to": parent or None}, ensure_ascii=False),
        problem=None if parsed.keys() else "it has no headers",
    )


def _subject(written: str) -> str:
    subject = _REPLY_MARKS.sub("", written).strip()
    if forwarded := re.fullmatch(r"\[fwd?:(.*)\]", subject, re.I):
        subject = _REPLY_MARKS.sub("", forwarded[1]).strip()
    return bylines.ADDRESS.sub("", _NO_SUBJECT.sub("", subject)).strip()


def _decoded(data: bytes, charset: str | None) -> str:
    try:
        return data.decode(_SUPERSETS.get(charset or "", charset or "utf-8"))
    except (LookupError, ValueError):  # old mail often names no character set, or a wrong one
        return data.decode(encoding_of(data) or "latin-1", "replace")


def _header(parsed: Message, name: str) -> str:
    raw = next((value for key, value in parsed.raw_items() if key.lower() == name.lower()), "")
    value = _decoded(str(raw)[:2000].encode(errors="surrogateescape"), parsed.get_content_charset())
    value = unwrapped(value) or ""
    if "=?" not in value:
        return value
    try:
        parts = email.header.decode_header(value)
    except email.errors.HeaderParseError:
        return value
    return "".join(
        part if isinstance(part, str) else _decoded(part, charset or "raw-unicode-escape")
        for part, charset in parts
    )


def _sender(written: str) -> Person:
    """By display name. One who gives only an address gets a label that does not reveal it."""
    written = re.sub(r"^(\S+) (?:at|en|à) (\S+\.\S+)", r"\1@\2", written)  # as Mailman hides them
    if scrambled := _SCRAMBLED.match(written):
        address, written = f"{scrambled[1]}@{scrambled[2]}", written[scrambled.end() :]
        written = "" if _SCRAMBLED.search(written) else written.strip()[1:-1]
    else:
        found = bylines.ADDRESS.search(written)
        address = found[0].strip("<>()[]") if found else ""
    name = bylines.clean_name(re.sub(r"<[^<>]*>", "", written).replace('"', "").replace("\\", ""))
    name = re.sub(r" via [^@]+$", "", name or "").strip("' ")
    name = re.sub(r"(?<=\S) \([^()]*\)", "", name)  # a department or a nickname
    if name and not re.search(r"\w at [\w-]+\.\w", name):
        return Person(name)
    if not address:
        return Person("")
    digest = _digest(address.lower().encode())
    return Person(f"Sender {digest[:8]}", source_id=f"mail:{digest}", is_group=True)


def _body(part: Message) -> str:
    """Parts that follow each other are joined. Of alternatives, the plain one is taken."""
    if not part.is_multipart():
        return _text(part)
    if part.get_content_maintype() != "multipart":  # a forwarded message
        return ""
    parts = [inner for inner in part.get_payload() if isinstance(inner, Message)]
    if part.get_content_subtype() == "alternative":
        parts.sort(key=lambda inner: inner.get_content_type() != "text/plain")
        return next(filter(None, map(_body, parts)), "")
    # After the first part, one with a file's name is a file, even if it is shown inline.
    parts[1:] = [inner for inner in parts[1:] if not inner.get_filename()]
    return "\n\n".join(filter(None, map(_body, parts)))


def _text(part: Message) -> str:
    kind = part.get_content_type()
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        return ""
    payload = part.get_payload(decode=True)
    text = _decoded(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
    if kind == "text/html":
        return _from_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        text = _unflowed(text, deletes_space=str(part.get_param("delsp")).lower() == "yes")
    return text.strip()


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on, unless a quote or a signature follows."""
    lines = [line.removeprefix(" ") for line in re.split(r"\r\n?|\n", text)]
    pieces = []
    for line, following in pairwise([*lines, ""]):
        is_apart = any(each == "-- " or each.startswith(">") for each in (line, following))
        if line.endswith(" ") and following and not is_apart:
            pieces.append(line[:-1] if deletes_space else line)
        else:
            pieces.append(line + "\n")
    return "".join(pieces)


def _from_html(page: str) -> str:
    kept, depth = [], 0
    page = re.split(r"<div[^<>]*(?:gmail_signature|moz-signature|divRplyFwdMsg)", page)[0]
    for piece in re.split(r"(?i)(</?blockquote\b[^<>]*>)", " ".join(page.split())):
        if piece.lower().startswith(("<blockquote", "</blockquote")):
            depth += -1 if piece[1] == "/" else 1
            kept.append("<br>&gt;<br>")
        elif depth <= 0:
            kept.append(piece)
    return cleaning.without_markup("<br>" + "".join(kept))


def own_words(body: str) -> str:
    body = re.sub(r"\r\n?", "\n", body)
    if "[[" in body or "scrubbed..." in body.lower():  # the pattern is slow to find neither
        body = _SCRUBBED.sub("", body)
    if rest := _REST_IS_NOT_THEIRS.search(body):
        body = body[: rest.start()]
    kept: list[str] = []
    was_quote = False
    for line in body.split("\n"):
        if not _QUOTED.match(line):
            kept.append(line)
            was_quote = was_quote and not line.strip()
        elif not was_quote:
            _drop_attribution(kept)
            was_quote = True
    words = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()
    return _FOOTER.sub("", words).strip()


def _drop_attribution(lines: list[str]) -> None:
    """'On Monday, Ada wrote:', which may be wrapped over two lines."""
    while lines and not lines[-1].strip():
        lines.pop()
    if lines and lines[-1].rstrip().endswith((":", "：")) and _WROTE.search(lines[-1]):
        last = lines.pop()
        if lines and not _OPENS_ATTRIBUTION.match(last) and _OPENS_ATTRIBUTION.match(lines[-1]):
            lines.pop()
    lines.append("")
