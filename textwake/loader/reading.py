"""The steps of a load that store nothing."""

from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection

from textwake.loader import finding, opening, recognising
from textwake.loader.containers.file import File, plain_errors
from textwake.loader.options import LoadOptions
from textwake.loader.readers import finishing, formats
from textwake.loader.record import Source


def read(
    con: DuckDBPyConnection,
    source: Any,
    options: LoadOptions,
    options_of: recognising.OptionsOf | None = None,
) -> Iterator[Source]:
    found = finding.find(con, source, options)
    opened = opening.unpack(found)
    readings = recognising.recognise(opened, options_of or (lambda key, digest: options))
    return finishing.clean(readings)


def read_file(file: File, options: LoadOptions) -> Source:
    """The same for one file that is known to hold a collection."""
    with plain_errors(file.name):
        return next(finishing.clean(formats.from_file(file, options, is_citations=False)))
