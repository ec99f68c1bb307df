-- One row per scored document, with a code from `stored_search_words` for each of its words.
-- period_no: The document's period, as in `periods`.
-- words: Its title, keywords and text, each followed by `|`.
create table if not exists wake.stored_search_texts (
    doc_id varchar not null,
    period_no integer not null,
    -- Every lookup reads them all.
    words varchar not null using compression uncompressed
);
