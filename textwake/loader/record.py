"""The record: what every reader yields, and all that the rest of the loader knows of a format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import pyarrow as pa

from textwake.loader.options import LoadOptions

if TYPE_CHECKING:
    from textwake.loader.containers.file import File

OWN_ID = "own:"  # the scheme of an author's id that the user gave

PERSON = pa.struct(
    [
        ("name", pa.string()),  # as printed, cleaned; "Family, Given" where the source splits it
        ("orcid", pa.string()),  # 0000-0000-0000-0000
        ("source_id", pa.string()),  # with its scheme: scopus:123, openalex:A123, own:123
        ("is_group", pa.bool_()),  # true only where the source says so
    ]
)

INSTITUTION = pa.struct(
    [
        ("name", pa.string()),
        ("country", pa.string()),
        ("town", pa.string()),
        ("source_id", pa.string()),  # with its scheme: openalex:I123
        ("ancestor_ids", pa.string()),  # of the bodies that it is part of, parted by spaces
        ("is_unified", pa.bool_()),  # the source gives it this one name, whatever the address
    ]
)

YEARLY_COUNT = pa.struct([("year", pa.int32()), ("citations", pa.int64())])

# Text is clean, and whatever is unknown is null.
RECORD = pa.schema(
    [
        ("position", pa.int64()),  # in its source, from 1
        ("id", pa.string()),  # the user's own id, in plain tables only
        ("doi", pa.string()),  # bare and lower-case
        ("outside_ids", pa.list_(pa.string())),  # pmid:1, openalex:W1, scopus:.., wos:.., arxiv:..
        ("title", pa.string()),
        ("text", pa.string()),
        ("year", pa.int32()),
        ("month", pa.int32()),
        ("day", pa.int32()),
        ("authors", pa.list_(PERSON)),
        ("venue", pa.string()),
        ("volume", pa.string()),
        ("first_page", pa.string()),
        ("affiliations", pa.list_(pa.string())),  # institutions' names
        ("countries", pa.list_(pa.string())),  # one spelling for each, whatever the source
        ("keywords", pa.list_(pa.string())),  # the authors' or, failing those, an index's
        ("document_type", pa.string()),
        ("is_preprint", pa.bool_()),
        ("citation_count", pa.int64()),  # 0 where the source leaves zeros unwritten
        ("yearly_citations", pa.list_(YEARLY_COUNT)),  # zeros may be left out
        ("first_counted_year", pa.int32()),  # the years that yearly_citations covers
        ("last_counted_year", pa.int32()),
        ("refs", pa.list_(pa.string())),  # each an outside id, doi:10.., or a printed reference
        ("extra", pa.string()),  # a plain table's other columns, as a JSON object
        ("problem", pa.string()),  # what is damaged in this record, and where in the file
        ("text_cuts", pa.list_(pa.string())),  # the notices that cleaning took out of the text
        ("file", pa.string()),  # its key, if the record is a whole file
        ("author_position", pa.int64()),  # in the byline, if the record is a row for one author
        ("institutions", pa.list_(INSTITUTION)),  # where more is known than `affiliations`
        ("index_keywords", pa.list_(pa.string())),
        ("issn", pa.string()),  # 0000-0000
        ("corresponding_country", pa.string()),
        ("subject_categories", pa.list_(pa.string())),
        ("funders", pa.list_(pa.string())),
        ("language", pa.string()),  # its English name
        ("n_pages", pa.int32()),
    ]
)

LINK = pa.schema([("citing_id", pa.string()), ("cited_id", pa.string())])

DOCUMENT_YEAR = pa.schema([("doc_id", pa.string()), *YEARLY_COUNT])

CORRECTION = pa.schema([(name, pa.string()) for name in ("label", "replace_by", "kind")])

# Batches of RECORD, LINK, DOCUMENT_YEAR or CORRECTION.
Kind = Literal["records", "links", "yearly", "thesaurus"]

DOCUMENT_FILES = "text files"  # the format of a source whose records are a file each


class Person(NamedTuple):
    """A value of PERSON."""

    name: str
    orcid: str | None = None
    source_id: str | None = None
    is_group: bool = False


class Institution(NamedTuple):
    """A value of INSTITUTION."""

    name: str
    country: str | None = None
    town: str | None = None
    source_id: str | None = None
    ancestor_ids: str | None = None
    is_unified: bool = False


@dataclass
class Source:
    """One file or table. Read its batches before asking for the next source."""

    key: str  # loading the same key again replaces its rows: an absolute path, or a table's name
    name: str  # for people: no folders above the input that was named
    format: str  # "Scopus CSV"
    kind: Kind
    batches: Iterator[pa.RecordBatch]
    is_plain: bool = False  # the user's own table or files, not a bibliographic export
    # The DuckDB type of each column in `extra`, known once all the batches have been read.
    extra_types: dict[str, str] = field(default_factory=dict)
    options: LoadOptions = field(default_factory=LoadOptions)  # those that it was read with
    file_digest: str | None = None  # of the start of its file, or of its first file
    folder: str | None = None  # the key of the folder or archive that it was found in
    notes: list[str] = field(default_factory=list)  # how it was read, for the user to check
    input_digest: str | None = None  # of its whole file, and of the code that read it
    portable: "File | None" = None  # its file, if another process should read that
