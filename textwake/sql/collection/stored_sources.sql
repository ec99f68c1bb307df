-- One row per file or table that was loaded. Columns are as in `sources`.
-- source_no: The source's number.
-- key: Its path or table name.
-- name: Its name, without the folders above it.
-- format: What it was recognised as.
-- kind: `records`, `links` or `yearly`.
-- is_plain: True for your own table or files, false for a bibliographic export.
-- extra_types: The names and types of its other columns.
-- digest: A checksum of its rows.
-- n_records: Its rows.
-- n_with_text: Its records that have a text.
-- n_damaged: Its records that could be read only in part.
-- n_references: Its references, links or yearly counts.
-- n_resolved: Those that were matched to documents.
-- first_counted_year: The first year that its yearly citation counts cover.
-- last_counted_year: The last such year.
-- parameters: The options that it was loaded with.
-- seconds: How long it took to load.
-- loaded_at: When it was loaded, in UTC.
-- copies: The other paths at which the same rows were found.
-- file_digest: A checksum of the start of its file, by which a renamed file keeps its options.
-- input_digest: A checksum of its whole file and of the loader. While both last it is not read again.
create table if not exists wake.stored_sources (
    source_no integer not null,
    key varchar not null,
    name varchar not null,
    format varchar not null,
    kind varchar not null,
    is_plain boolean not null,
    extra_types json not null,
    digest varchar not null,
    n_records bigint not null,
    n_with_text bigint,
    n_damaged bigint,
    n_references bigint,
    n_resolved bigint,
    first_counted_year integer,
    last_counted_year integer,
    parameters json not null,
    seconds double not null,
    loaded_at timestamp not null,
    copies varchar[],
    file_digest varchar,
    input_digest varchar
);
