-- One row per row of a plain table of yearly citations, as it was read.
-- source_no: Its source, as in `stored_sources`.
-- doc_id: The id given for the document.
-- year: The year of the citations.
-- citations: Their number.
create table if not exists wake.stored_counts (
    source_no integer not null,
    doc_id varchar,
    year integer,
    citations bigint
);
