"""The third step of a load: which files are collections, and which are one document each."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from textwake import messages
from textwake.errors import TextwakeError
from textwake.loader.containers.file import File, plain_errors
from textwake.loader.containers.table import NotACollection
from textwake.loader.inputs import Files, Input, Reading
from textwake.loader.options import LoadOptions
from textwake.loader.readers import catalogs, documents, formats, formatted
from textwake.loader.readers.catalogs import Catalog
from textwake.loader.readers.draft import as_columns
from textwake.loader.readers.unsupported import Unsupported
from textwake.loader.record import DOCUMENT_FILES

# The options for a source, given its key and its file's digest: it keeps those of earlier loads.
OptionsOf = Callable[[str, str | None], LoadOptions]

_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog")
_FEWEST_TEXTS = 10  # fewer than these, beside other collections, are notes about them
_DIGESTED_BYTES = 1 << 16  # files that start alike for so long have the same columns
_LEAST_BYTES_FOR_WORKERS = 10_000_000  # reading less takes no longer than starting a process
_MOST_WORKER_BYTES = 20_000_000  # a worker holds all of a file's records at once


def recognise(inputs: Iterable[Input], options_of: OptionsOf) -> Iterator[Reading]:
    has_collection: dict[str, bool] = {}
    for given in inputs:
        if not isinstance(given, Files):
            options = options_of(given.key, None)
            with plain_errors(given.name):
                yield formats.from_table(
                    given.table, given.key, given.name, options, given.is_citations
                )
            continue
        n_found = 0
        for reading in _in_files(given, options_of):
            n_found += 1
            yield replace(reading, folder=given.folder)
        if given.folder:
            named = given.folder.named_as
            has_collection[named] = has_collection.get(named, False) or n_found > 0
    for name, has_one in has_collection.items():
        if not has_one:
            raise NotACollection(f"{name} holds no collection; check that it is the right one.")


def _in_files(group: Files, options_of: OptionsOf) -> Iterator[Reading]:
    texts: list[File] = []
    refusals: dict[str, TextwakeError] = {}  # why each of the texts is no table, or unreadable
    quoting: list[File] = []  # prose, and then something like an export
    has_records = False
    group = replace(group, files=list(_without_reports(group)))
    catalog = _catalog(group, options_of)
    has_many_exports = _has_many_exports(group)
    for given in group.files:
        if given.key in catalog.tables:
            continue
        try:
            with plain_errors(given.name):
                digest = _digest(given)
                options = options_of(given.key, digest)
                file = given.with_earlier_encoding(options.encoding)
                may_be_text = not group.is_citations and documents.may_be_one(file)
                if file.key in catalog.rows or (
                    not group.is_citations and documents.is_surely_one(file)
                ):
                    texts.append(file)
                    continue
                if may_be_text and formats.follows_prose(file):
                    quoting.append(file)
                    continue
                is_for_worker = has_many_exports and _is_small_text(file)
                try:
                    source = file.detached() if is_for_worker else file
                    readings = formats.from_file(source, options, group.is_citations)
                except NotACollection as refusal:
                    is_export = isinstance(refusal, Unsupported) and not file.head.startswith("<")
                    if is_export or not may_be_text:
                        raise
                    texts.append(file)
                    refusals[file.key] = refusal
                    continue
                input_digest = file.original.digest + _loader_digest()
        except formats.EmptyExport as error:
            messages.say(f"Passed over: {error}")
        except TextwakeError as error:
            group.refuse(error)
        else:
            has_records |= any(reading.kind == "records" for reading in readings)
            for reading in readings:
                reading.file_digest, reading.input_digest = digest, input_digest
                reading.portable = source if is_for_worker else None
                yield reading

    # Only among more texts than there are such files are they texts themselves.
    has_records |= len(quoting) >= len(texts)
    if has_records and group.folder:
        texts = _without_attachments(texts, catalog)
    taken = _documents_among(replace(group, files=texts), has_records, catalog, refusals)
    taken_keys = {file.key for file in taken}
    for file in texts:
        if file.key not in taken_keys:
            group.refuse(_not_a_document(file, refusals.get(file.key), group))
    if len(taken) > len(quoting):
        in_order = sorted(taken + quoting, key=lambda file: PurePosixPath(file.key))
        yield _documents(replace(group, files=in_order), catalog, options_of)
        return
    if taken:
        yield _documents(replace(group, files=taken), catalog, options_of)
    for file in quoting:
        digest = _digest(file)
        for reading in formats.from_file(file, options_of(file.key, digest), group.is_citations):
            yield replace(reading, file_digest=digest)


def _has_many_exports(group: Files) -> bool:
    """Whether there is enough to read to repay starting other processes."""
    sizes = [file.size for file in group.files if file.size <= _MOST_WORKER_BYTES]
    return not group.is_citations and len(sizes) > 1 and sum(sizes) >= _LEAST_BYTES_FOR_WORKERS


def _is_small_text(file: File) -> bool:
    """Parquet and workbooks are read by libraries, which another process would not speed up."""
    return file.size <= _MOST_WORKER_BYTES and not formats.is_binary(file)


@cache
def _loader_digest() -> str:
    """Another version of the loader may make other records of the same file."""
    digest = hashlib.sha256(version("textwake").encode())
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.hexdigest()[:16]


def _digest(file: File) -> str:
    with file.open() as stream:
        return hashlib.sha256(stream.read(_DIGESTED_BYTES)).hexdigest()[:32]


def _without_reports(group: Files) -> Iterator[File]:
    for file in group.files:
        if not formatted.is_report(file):
            yield file
        elif not group.folder:
            messages.say(f"Passed over: {file.name} is a report of textwake's own.")


def _catalog(group: Files, options_of: OptionsOf) -> Catalog:
    files = [file for file in group.files if documents.is_named_like_one(file)]
    if group.is_citations or all(map(_is_about_folder, files)):
        return Catalog()
    options = options_of(group.folder.key if group.folder else "", None)
    return catalogs.read(group.files, files, options)


def _without_attachments(texts: list[File], catalog: Catalog) -> list[File]:
    """PDFs and pages beside an export are mostly its own works, which would count twice."""
    attached = [file for file in texts if formatted.kind_of(file) and file.key not in catalog.rows]
    if attached:
        more = f" and {len(attached) - 1:,} more" if len(attached) > 1 else ""
        messages.say(
            f"Passed over: {attached[0].name}{more}, since PDFs, Word files and pages beside a "
            "collection are taken for its attachments; to add them, load them by themselves."
        )
    keys = {file.key for file in attached}
    return [file for file in texts if file.key not in keys]


def _documents_among(
    texts: Files, is_beside_records: bool, catalog: Catalog, refusals: dict[str, TextwakeError]
) -> list[File]:
    """Notes beside exports, or with no dates among them, are not documents."""
    if texts.folder:
        files = [f for f in texts.files if f.key in catalog.rows or not _is_about_folder(f)]
        texts = replace(texts, files=files)
        if is_beside_records and len(files) < _FEWEST_TEXTS and not catalog.rows:
            return []
    return texts.files if catalog.rows or documents.any_is_dated(texts, refusals) else []


def _is_about_folder(file: File) -> bool:
    return PurePosixPath(file.name.lower()).name.startswith(_ABOUT_THE_FOLDER)


def _not_a_document(file: File, refusal: TextwakeError | None, group: Files) -> TextwakeError:
    if formatted.kind_of(file):
        return refusal or NotACollection(
            f"{file.name} has no date; put one in its name, or in a table that names the files."
        )
    if group.folder:
        return NotACollection(f"{file.name} is neither a collection nor one of many dated texts.")
    if refusal and all(re.search("[,;\t|]", line) for line in file.head.split("\n")[:2]):
        return refusal
    return NotACollection(
        f"{file.name} is in no format that textwake reads; "
        "if it is one document, put its date in its name."
    )


def _documents(group: Files, catalog: Catalog, options_of: OptionsOf) -> Reading:
    key, name = (group.folder.key, group.folder.name) if group.folder else _together(group.files)
    digest = _digest(group.files[0])
    options = options_of(key, digest)
    files = [file.with_earlier_encoding(options.encoding) for file in group.files]
    types: dict[str, str] = {}
    return Reading(
        key,
        name,
        DOCUMENT_FILES,
        as_columns(documents.drafts(replace(group, files=files), catalog, types)),
        options,
        is_plain=True,
        has_one_date_style=True,
        extra_types=types,
        file_digest=digest,
        notes=catalog.notes,
    )


def _together(files: list[File]) -> tuple[str, str]:
    """A key and a name for files that were named, so that naming others does not replace them."""
    if len(files) == 1:
        return files[0].key, files[0].name
    digest = hashlib.sha256("\n".join(sorted(file.key for file in files)).encode()).hexdigest()
    return f"files:{digest[:16]}", f"{files[0].name} and {len(files) - 1} more"
