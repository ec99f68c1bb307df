-- In a backtest, one row per document with the citations that came after its last year. Only
-- `evaluated_documents` reads it.
-- citations: Their number.
-- basis: `later yearly`, `later collection` or `present count`, as in `evaluated_documents`.
create table if not exists wake.stored_later_citations (
    doc_id varchar not null,
    citations bigint not null,
    basis varchar not null
);
