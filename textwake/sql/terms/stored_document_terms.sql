-- One row per scored document and term that it has, in order of document.
-- count: How often the term occurs in the title and text.
create table if not exists wake.stored_document_terms (
    doc_no integer not null,
    term_no integer not null,
    count integer not null
);
