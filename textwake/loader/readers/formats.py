"""Choose a reader by what a file or table holds, since extensions lie."""

from collections.abc import Iterator
from itertools import chain

from textwake.loader.options import LoadOptions
from textwake.loader.readers import frames, grid, jsonfiles, plain
from textwake.loader.readers.file import File
from textwake.loader.readers.finishing import finish
from textwake.loader.readers.table import NotACollection, Table, plainly
from textwake.loader.record import Source


def from_file(file: File, options: LoadOptions, is_citations: bool) -> list[Source]:
    known = plain.KNOWN | set(map(plainly, plain.named_columns(options).values()))
    if file.magic.startswith(b"PAR1"):
        table = frames.parquet(file)
    elif file.encoding is None:
        raise NotACollection(f"{file.name} is in no format that textwake reads; save it as CSV.")
    elif jsonfiles.is_json(file.head):
        items = jsonfiles.items(file)
        first = next(items, None)
        if first is None:
            raise NotACollection(f"{file.name} is empty; load a file that has documents in it.")
        table = jsonfiles.table(chain([first], items), file.name)
    else:
        table = grid.delimited(file, known)
    return [from_table(table, file.key, file.name, options, is_citations)]


def from_table(
    table: Table, key: str, name: str, options: LoadOptions, is_citations: bool
) -> Source:
    has_prose = plain.find(plain.NAMES, table.columns).keys() & {"title", "text"}
    if is_citations or not (has_prose or options.text_column):
        if len(plain.find(plain.LINK_NAMES, table.columns)) == 2:
            return Source(key, name, table.format, "links", plain.links(table, name, options), True)
        if len(plain.find(plain.YEARLY_NAMES, table.columns)) == 3:
            counts = plain.yearly_counts(table, name, options)
            return Source(key, name, table.format, "yearly", counts, True)
    if is_citations:
        raise NotACollection(
            f"{name} is not a table of citations; name its columns citing_id and cited_id, "
            "or doc_id, year and citations."
        )
    batches = finish(plain.documents(table, name, options), name, options, is_table=True)
    return Source(key, name, table.format, "records", batches, True)
