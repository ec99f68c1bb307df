-- One row per input record, as it was read. All else in the collection is derived from these,
-- `stored_links` and `stored_counts`.
-- record_no: The record's number.
-- source_no: Its source, as in `stored_sources`.
-- position: Its place in the source, from 1.
-- id: Your own id for it, in a plain table.
-- authors: Its authors as printed, with any ORCID and source's author id.
-- is_preprint: True if its source marks it as a preprint.
-- yearly_citations: Its source's citation counts by year. Zeros may be left out.
-- first_counted_year: The first year that those counts cover.
-- last_counted_year: The last such year.
-- refs: Its references: ids, DOIs or printed references.
-- problem: What was damaged in it.
-- text_digest: A checksum of its text, whatever the letter case; null if it has no words.
-- checksum: A checksum of all that it holds. It breaks ties, so that the order of input cannot.
-- text_cuts: The notices that were cut from its text.
-- file: Its path, if the record is a whole file.
-- author_position: Its author's place in the byline, in a table with a row for each author.
-- opening_digest: A checksum of its text's first words.
create table if not exists wake.stored_records (
    record_no bigint not null,
    source_no integer not null,
    position bigint not null,
    id varchar,
    doi varchar,
    outside_ids varchar[],
    title varchar,
    text varchar using compression zstd,
    year integer,
    month integer,
    day integer,
    authors struct(name varchar, orcid varchar, source_id varchar, is_group boolean)[],
    venue varchar,
    volume varchar,
    first_page varchar,
    affiliations varchar[],
    countries varchar[],
    keywords varchar[],
    document_type varchar,
    is_preprint boolean,
    citation_count bigint,
    yearly_citations struct(year integer, citations bigint)[],
    first_counted_year integer,
    last_counted_year integer,
    refs varchar[] using compression uncompressed, -- every load reads them all
    extra varchar,
    problem varchar,
    text_digest ubigint,
    checksum ubigint not null,
    text_cuts varchar[],
    file varchar,
    author_position bigint,
    institutions struct(
        name varchar, country varchar, town varchar, source_id varchar, ancestor_ids varchar,
        is_unified boolean
    )[],
    index_keywords varchar[],
    issn varchar,
    corresponding_country varchar,
    subject_categories varchar[],
    funders varchar[],
    language varchar,
    n_pages integer,
    opening_digest ubigint
);
