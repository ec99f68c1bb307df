-- One row per model, scored document and topic that has any of the document's tokens.
-- weight: The topic's share of the document's tokens. A document's weights add up to 1.
-- n_tokens: The number of those tokens.
create or replace view wake.document_topics as
with document_topics_rows as (
    select weights.model, corpus.doc_id, weights.topic_id, weights.weight, weights.n_tokens
    from wake.step_topic_weights as weights
    join wake.stored_corpus as corpus on corpus.doc_no = weights.doc_no
)

from wake.step_guarded('document_topics_rows', wake.require_stage('topics'));
