"""A report gets forwarded, so mail addresses, folders and long texts are cut from what it shows."""

import re

LONGEST_TEXT = 400

MAIL_HOST = re.compile(r"(?<=[\w}\])\"'.+-])@(?:[\w-]+\.)+[^\W\d_]{2,}")
ROOT = r"(?:file://|~|[A-Za-z]:)?[/\\]+(?![\s*])"
# A path may hold spaces where its end is plain: between quotes, or as a whole value.
FOLDERS = re.compile(
    rf"""(?:^|(?<=(?<!\w)['"])){ROOT}(?:[^'"/\\\n]*[^\s'"/\\][/\\])+
       | (?<![^\s(=]){ROOT}(?:[^\s'"/\\]+/)+
       | \b[A-Za-z]:\\(?:[^\s\\]+\\)+""",
    re.VERBOSE,
)


def redact(text: str) -> str:
    """Keep only the name before an address's @, and the last part of a path."""
    return FOLDERS.sub("…/", MAIL_HOST.sub("@…", text))


def shorten(text: str, length: int = LONGEST_TEXT) -> str:
    """Cut at a space if one is near, which in Chinese or Thai it need not be."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 3 // 4, length)
    return text[: space if space > 0 else length - 1].rstrip(" ,;:.") + "…"
