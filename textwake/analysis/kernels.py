"""Compile a numba kernel that runs without the GIL, and keep it for later runs if possible."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from textwake import cache

NOT_FROM_C: dict[str, Any] = {"no_cfunc_wrapper": True}  # which spares compiling a wrapper


class _Cache(FunctionCache):
    """Before it loads a kernel, numba sets up its whole compiler, which takes a fifth of a second.

    A compiled kernel needs only the runtime. If none is stored, compiling sets up the rest.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except (AttributeError, OSError):  # another numba, or a file that is in use
            return super().load_overload(sig, target_context)


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    def compiled(function: Callable[..., Any]) -> Any:
        # Left alone, numba writes beside the source, and raises where it can write nowhere. It
        # reads its setting once for each function, so other users of numba keep theirs.
        config: Any = numba.config  # its settings are made at import, unseen by type checkers
        theirs, ours = config.CACHE_DIR, cache.folder()
        config.CACHE_DIR = theirs or str(ours or "")
        try:
            dispatcher: Any = numba.njit(function, nogil=True, **NOT_FROM_C, **options)
            if theirs or ours:
                dispatcher._cache = _Cache(function)
            return dispatcher
        finally:
            config.CACHE_DIR = theirs

    return compiled
