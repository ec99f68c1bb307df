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
