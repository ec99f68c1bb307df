-- One row per scored document, numbered from 0 in order of period, date and id.
-- period_no: The document's period, as in `periods`.
-- is_boilerplate: Whether nearly all of the text is boilerplate, so that it has no terms.
-- tfidf_norm: The length of its `tfidf` vector before that is scaled, or 1 if it has none.
create table if not exists wake.stored_corpus (
    doc_no integer not null,
    doc_id varchar not null,
    period_no integer not null,
    is_boilerplate boolean default false,
    tfidf_norm float default 1
);
