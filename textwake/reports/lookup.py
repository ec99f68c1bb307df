"""What the search box can find: tables as columns of JSON, compressed to keep the file small."""

import base64
import gzip
import json
from collections.abc import Callable, Iterable
from typing import Any

from textwake.reports.capitals import Capitals
from textwake.reports.privacy import redact, shorten
from textwake.reports.results import Queries

# With these, the largest collection makes a file of under 8 MB, which mail servers accept.
MOST_DOCUMENTS = 30_000
MOST_GROUPS = 40_000
LONGEST_TITLE = 200
# Higher levels take twice the time to save a twentieth.
COMPRESSION_LEVEL = 4

Columns = dict[str, list[Any]]


def members(kind: str) -> dict[str, str]:
    """What `groups.sql` needs to know about authors, venues, institutions or countries."""
    unranked = "wake.unranked_authors" if kind == "author" else "$none_unranked"
    names = f"${kind}_names" if kind in ("author", "institution") else "$ids_as_names"
    return {"members": f"${kind}_members", "names": names, "unranked": unranked}


def packed(query: Queries, capitals: Capitals, kinds: Iterable[str], facts: dict[str, Any]) -> str:
    """The documents, each kind of group, and the `facts` that the page adds, in Base64."""
    limits = {"most_documents": str(MOST_DOCUMENTS), "most_groups": str(MOST_GROUPS)}
    documents = query.columns("found_documents", **limits)
    _tidy(documents, "name", capitals.title)
    _tidy(documents, "venue", capitals.title)
    _tidy(documents, "author", capitals.person)
    tables = {"document": documents}
    for kind in kinds:
        tables[kind] = query.columns("found_groups", **members(kind), **limits)
        _tidy(tables[kind], "name", capitals.person if kind == "author" else capitals.title)
        _tidy(tables[kind], "part_of", capitals.title)
    text = json.dumps(facts | {"tables": tables}, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(gzip.compress(text.encode(), COMPRESSION_LEVEL, mtime=0)).decode()


def _tidy(table: Columns, column: str, recase: Callable[[str], str]) -> None:
    shown = {
        text: shorten(recase(redact(text)), LONGEST_TITLE) for text in set(table[column]) if text
    }
    table[column] = [shown.get(text) for text in table[column]]
