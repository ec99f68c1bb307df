"""A thesaurus, as VOSviewer has it: a table with the columns `label` and `replace by`."""

from collections.abc import Iterator

import pyarrow as pa

from textwake.errors import TextwakeError
from textwake.loader.arrays import as_text, each_distinct
from textwake.loader.containers.table import PROBLEM, Table, find
from textwake.loader.fields import cleaning
from textwake.loader.readers.draft import Columns

NAMES = {"label": "label", "replace_by": "replaceby", "kind": "kind"}
_KINDS = ("institution", "venue", "keyword")


def is_one(table: Table) -> bool:
    return find(NAMES, table.columns).keys() >= {"label", "replace_by"}


def rows(table: Table, name: str) -> Iterator[Columns]:
    chosen = find(NAMES, table.columns)

    def kind(written: str) -> str:
        if (found := written.lower().removesuffix("s")) in _KINDS:
            return found
        raise TextwakeError(
            f"{name} has {written[:40]!r} for a kind; write institution, venue, keyword or nothing."
        )

    for batch in table.batches:
        columns = {field: pa.nulls(len(batch), pa.string()) for field in NAMES}
        columns |= {field: as_text(batch[column]) for field, column in chosen.items()}
        for field in ("label", "replace_by"):
            columns[field] = each_distinct(columns[field], _on_one_line, pa.string())
        if PROBLEM in batch.schema.names:
            _refuse_damage(batch[PROBLEM], columns["replace_by"], name)
        yield columns | {"kind": each_distinct(columns["kind"], kind, pa.string())}


def _on_one_line(name: str) -> str | None:
    """As the names of a collection are cleaned, or a label that was pasted would match none."""
    return " ".join(cleaning.without_markup(name).split()) or None


def _refuse_damage(problems: pa.Array, replacements: pa.Array, name: str) -> None:
    """A label alone on its line is no damage: editors drop the tab after it."""
    for problem, replacement in zip(problems.to_pylist(), replacements.to_pylist(), strict=True):
        if problem and (replacement or "quote" in problem):
            raise TextwakeError(f"In {name}, {problem}; correct or remove that row.")
