"""Files that are one document each. Those that came together make one source."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from textwake import resources
from textwake.errors import TextwakeError
from textwake.loader.containers.file import File, plain_errors
from textwake.loader.extraction import processes
from textwake.loader.fields import dates, file_names
from textwake.loader.inputs import Files
from textwake.loader.readers import formatted, mail, notes
from textwake.loader.readers.catalogs import Catalog
from textwake.loader.readers.draft import Draft
from textwake.loader.workers import Workers

_MOST_WORKERS = 8  # each may hold a large file, and storing soon becomes the slower step
_FILES_AHEAD = 4  # for each worker, so that one long file does not leave the others idle


def is_surely_one(file: File) -> bool:
    if formatted.kind_of(file) or mail.is_message(file.magic):
        return True
    return may_be_one(file) and notes.is_surely_one(file)


def is_named_like_one(file: File) -> bool:
    return file.suffix in (*notes.SUFFIXES, *formatted.KINDS)


def may_be_one(file: File) -> bool:
    """True of a file that is one document, unless it turns out to hold a collection."""
    return file.suffix in notes.SUFFIXES and file.encoding is not None


def any_is_dated(group: Files, refusals: dict[str, TextwakeError]) -> bool:
    """Why a file could not be read is entered in `refusals`, by its key."""
    if any(dates.year_of(name.date) for name in _names(group)):
        return True
    with closing(_read(group, {})) as results:
        for file, result in results:
            if isinstance(result, TextwakeError):
                refusals[file.key] = result
            elif dates.year_of(result.date):
                return True
    return False


def drafts(group: Files, catalog: Catalog, extra_types: dict[str, str]) -> Generator[Draft]:
    for _, result in _read(group, extra_types):
        if isinstance(result, TextwakeError):
            group.refuse(result)
        else:
            yield catalog.describe(result)
    extra_types |= catalog.extra_types


def _read(
    group: Files, extra_types: dict[str, str]
) -> Generator[tuple[File, Draft | TextwakeError]]:
    """In order. Only files that go to another process gain by being read side by side."""

    def read(file: File, name: file_names.Name) -> Draft | TextwakeError:
        try:
            return _draft(file, name, extra_types, workers)
        except TextwakeError as error:
            return error

    n_workers = min(resources.current().threads, _MOST_WORKERS)
    waiting: deque[tuple[File, file_names.Name, Future | None]] = deque()

    def oldest() -> tuple[File, Draft | TextwakeError]:
        file, name, future = waiting.popleft()
        return file, future.result() if future else read(file, name)

    with Workers(processes.WORKER) as workers, ThreadPoolExecutor(n_workers) as pool:
        for file, name in zip(group.files, _names(group), strict=True):
            future = pool.submit(read, file, name) if formatted.kind_of(file) else None
            waiting.append((file, name, future))
            if len(waiting) > _FILES_AHEAD * n_workers:
                yield oldest()
        while waiting:
            yield oldest()


def _draft(
    file: File, name: file_names.Name, extra_types: dict[str, str], workers: Workers
) -> Draft:
    """One branch for each kind of document."""
    with plain_errors(file.name):
        if formatted.kind_of(file):
            record = formatted.draft(file, name, workers)
        elif mail.is_message(file.magic):
            extra_types |= mail.EXTRA_TYPES
            record = mail.message(file.read(), file.name)
        else:
            record, others = notes.draft(file, name)
            extra_types |= dict.fromkeys(others, "VARCHAR")
    record.file = file.key
    return record


def _names(group: Files) -> list[file_names.Name]:
    return file_names.read([_path(file) for file in group.files])


def _path(file: File) -> str:
    """A file named by itself gets the id that it would have if its folder had been named."""
    return file.name if "/" in file.name else "/".join(file.key.replace("\\", "/").split("/")[-2:])
