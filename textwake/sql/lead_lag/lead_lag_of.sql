-- One row per space and `k` (7, 14, 24 and 49) for one document: whether its lead or lag holds up.
-- k: The number of neighbors.
-- k_earlier: How many of them are in earlier periods.
-- k_later: How many are in later periods.
-- score: Its score in `lead_lag` with this `k` and space.
create or replace macro wake.lead_lag_of(id, collection_id := '$collection') as table
-- Only the document's period is counted: a call of `lead_lag` for each row would take seconds.
with contemporaries as (
    select corpus.doc_no, corpus.doc_id, corpus.period_no
    from wake.stored_corpus as corpus
    where corpus.period_no = (
        select own.period_no from wake.stored_corpus as own where own.doc_id = id::varchar
    )
),

lead_lag_of_rows as (
    select scores.space, scores.k, scores.k_earlier, scores.k_later, scores.score
    from wake.step_lead_lag_scores('contemporaries', [7, 14, 24, 49]) as scores
    join contemporaries as asked on asked.doc_no = scores.doc_no
    where asked.doc_id = id::varchar
    order by scores.space, scores.k
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'lead_lag_of_rows'), wake.require_stage('neighbors')
);
