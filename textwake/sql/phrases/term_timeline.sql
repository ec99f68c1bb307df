-- One row per period, zeros included, with the documents that have a phrase. Any phrase will do, as
-- you would type it: see `phrase_documents`.
-- n_documents: The period's scored documents that have the phrase.
-- share: Their share of the period's scored documents; null if it has none.
-- share_lower: The lower end of the share's 95% Wilson interval, widened by `step_design_effects`.
-- share_upper: The upper end of that interval.
-- is_complete: False for a last period that the collection covers only in part.
create or replace macro wake.term_timeline(phrase, collection_id := '$collection') as table
with phrase_users as materialized (
    select 0 as cluster_id, corpus.doc_no, found.period_no
    from wake.phrase_documents(phrase) as found
    join wake.stored_corpus as corpus on corpus.doc_id = found.doc_id
),

counts as (
    select found.period_no, count(*) as n from phrase_users as found group by found.period_no
),

margin as (
    select 1.96 * sqrt(coalesce(max(lumps.effect), 1)) as z
    from wake.step_design_effects('phrase_users') as lumps
),

shares as (
    select
        periods.period,
        periods.is_complete,
        coalesce(counts.n, 0) as n_documents,
        wake.step_wilson(coalesce(counts.n, 0), periods.n_documents, margin.z) as estimate
    from wake.periods as periods
    cross join margin
    left join counts on counts.period_no = periods.period_no
),

term_timeline_rows as (
    select
        shares.period,
        shares.n_documents,
        shares.estimate.share,
        round(shares.estimate.lower, 12) + 0 as share_lower,
        round(shares.estimate.upper, 12) as share_upper,
        shares.is_complete
    from shares
    order by shares.period
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'term_timeline_rows'), wake.require_stage('phrases')
);
