-- One row per term, numbered from 0, commonest first.
-- n_documents: The number of scored documents that have the term.
-- idf: `ln(scored documents / n_documents)`.
create table if not exists wake.stored_terms (
    term_no integer not null,
    term varchar not null,
    n_documents integer not null,
    idf float not null
);
