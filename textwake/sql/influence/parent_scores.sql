-- One row per whole text of a collection that was loaded with `--passages`, with the scores of its
-- passages rolled up.
-- n_passages: Its passages.
-- influence: The mean of their scores in `influence`.
-- lead_lag: The mean of their scores in `lead_lag`.
-- best_passage_id: The `doc_id` of its most influential passage.
-- best_influence: That passage's score. A longer text has more chances of a high one.
-- citations: The text's citations, as in `document_impact`.
create or replace view wake.parent_scores as
with parent_scores_rows as (
    select
        passages.parent_id,
        arg_min(passages.title, passages.passage_no) as title,
        any_value(passages.year) as year,
        any_value(passages.period) as period,
        count(*) as n_passages,
        avg(influence.score) as influence,
        avg(lead_lag.score) as lead_lag,
        arg_max(passages.doc_id, (influence.score, -passages.passage_no))
            filter (influence.score is not null) as best_passage_id,
        max(influence.score) as best_influence,
        max(impact.citations) as citations
    from wake.stored_documents as passages
    left join wake.influence as influence on influence.doc_id = passages.doc_id
    left join wake.lead_lag as lead_lag on lead_lag.doc_id = passages.doc_id
    left join wake.document_impact as impact on impact.doc_id = passages.doc_id
    where passages.parent_id is not null
    group by passages.parent_id
)

from wake.step_guarded('parent_scores_rows', wake.require_stage('influence'));
