"""The errors that a user can put right."""

import importlib
from types import ModuleType


class TextwakeError(Exception):
    """A mistake in the input or the request. The message is one sentence that names the fix."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module from an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise TextwakeError(
            f"This needs the {extra} extra: in textwake's folder, run pip install '.[{extra}]'."
        ) from error


def is_interrupt(error: BaseException | None) -> bool:
    """DuckDB and numba wrap a Ctrl-C in errors of their own."""
    while error is not None:
        if isinstance(error, KeyboardInterrupt) or "KeyboardInterrupt" in str(error):
            return True
        error = error.__cause__ or error.__context__
    return False


def plain_message(error: BaseException) -> str | None:
    """One sentence for a user's mistake or a machine's limit. None for a fault of textwake's."""
    import duckdb

    if isinstance(error, TextwakeError):
        return str(error)
    if isinstance(error, MemoryError | duckdb.OutOfMemoryException):
        return "There is not enough memory: allow more with --memory, or use fewer --threads."
    if any(cause in str(error) for cause in ("No space left", "quota exceeded", "File too large")):
        return "The disk is full: free some space, then run the same command again."
    if isinstance(error, OSError):
        return f"{error.strerror}: {error.filename}" if error.filename else str(error)
    if isinstance(error, duckdb.Error):
        first_paragraph = str(error).split("\n\n")[0].removeprefix("Invalid Input Error: ")
        return " ".join(first_paragraph.split())
    return None
