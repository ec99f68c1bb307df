-- One row per model, document and topic that has any of the document's tokens.
-- n_tokens: The document's tokens in the topic.
-- weight: Their share of the document's tokens.
create table if not exists wake.stored_document_topics (
    model varchar not null,
    doc_no integer not null,
    topic_id integer not null,
    n_tokens integer not null,
    weight double not null
);
