-- One row per model, topic and one of its 20 most typical documents.
-- rank: The place, from 1, by weight. A document counts as 20 tokens longer than it is, so that a
--   few words on one topic do not beat a whole abstract.
-- weight: The topic's share of the document.
create or replace view wake.typical_topic_documents as
with best as (
    select
        weights.model,
        weights.topic_id,
        max_by(
            {'doc_no': weights.doc_no, 'weight': weights.weight},
            -- The last term settles ties in favour of the earlier document.
            weights.n_tokens / (weights.n_tokens / weights.weight + 20) - weights.doc_no * 1e-14,
            20
        ) as documents
    from wake.step_topic_weights as weights
    group by all
),

ranked as (
    select
        best.model,
        best.topic_id,
        unnest(range(1, len(best.documents) + 1)) as rank,
        unnest(best.documents) as document
    from best
),

typical_topic_documents_rows as (
    select
        ranked.model,
        ranked.topic_id,
        ranked.rank,
        documents.doc_id,
        documents.title,
        documents.year,
        ranked.document.weight as weight
    from ranked
    join wake.stored_corpus as corpus on corpus.doc_no = ranked.document.doc_no
    join wake.stored_documents as documents on documents.doc_id = corpus.doc_id
)

from wake.step_guarded('typical_topic_documents_rows', wake.require_stage('topics'));
