-- One row per name on a document, before `author_corrections`.
-- position: The name's place in the list of authors, from 1.
-- printed_name: The name as the document gives it.
create table if not exists wake.stored_authorships (
    doc_id varchar not null,
    position integer not null,
    author_id varchar not null,
    printed_name varchar not null
);
