"""The scripts that a page carries, and the policy that lets those run and nothing else load."""

import base64
import hashlib
import os
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from markupsafe import Markup

FOLDER = Path(__file__).parent


def sources(with_charts: bool) -> list[Markup]:
    own = (FOLDER / "report.js").read_text(encoding="utf-8")
    return [Markup(text) for text in ([_vega(), own] if with_charts else [own])]


def policy(scripts: list[Markup]) -> str:
    digests = (base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "font-src data:; base-uri 'none'; form-action 'none'"
    )


def _vega() -> str:
    """Vega, Vega-Lite and Vega-Embed. Bundling takes a second, so keep it beside the bytecode."""
    cached = FOLDER / "__pycache__" / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return cached.read_text(encoding="utf-8")
    import vl_convert

    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(OSError):  # an installation may be read-only
        cached.parent.mkdir(exist_ok=True)
        draft = cached.with_suffix(f".{os.getpid()}")
        draft.write_text(bundle, encoding="utf-8")
        draft.replace(cached)
    return bundle
