-- One row per pair of text scores: how far they agree. It needs no citations. A large collection is
-- represented by about 10,000 evenly spread documents.
--
-- measure: A score. `lead/lag (SPACE)` has `k` = 14.
-- compared_with: The same in another space or with another `k`, or another score.
-- correlation: The correlation between their ranks within periods.
-- n_documents: The documents compared.
create or replace view wake.stability as
with sampled as materialized (
    select corpus.doc_no, corpus.doc_id, corpus.period_no
    from wake.stored_corpus as corpus
    join wake.stored_influence as stored on stored.doc_no = corpus.doc_no
    where stored.unscored is null
        and corpus.doc_no % (select 1 + count(*) // 10000 from wake.stored_corpus) = 0
),

-- Within a period, lead/lag ranks as its `raw` does.
measured as (
    select
        concat('lead/lag (', scores.space, ', k = ' || nullif(scores.k, 14), ')') as measure,
        scores.doc_no,
        scores.raw as x
    from wake.step_lead_lag_scores('sampled', [7, 14, 49]) as scores
    union all
    select
        unnest(['influence', 'following', 'wording']),
        sampled.doc_no,
        unnest([documents.score, documents.following, documents.wording])
    from wake.influence as documents
    join sampled on sampled.doc_id = documents.doc_id
),

ranked as materialized (
    select
        measured.measure,
        measured.doc_no,
        wake.midrank(rank() over by_value, count(*) over by_value, count(*) over same_period) as x
    from measured
    join sampled on sampled.doc_no = measured.doc_no
    window
        same_period as (partition by measured.measure, sampled.period_no),
        by_value as (same_period order by round(measured.x, 9))
),

pairs as (
    select
        'lead/lag (' || spaces.space || ')' as name,
        unnest([name, name, 'lead/lag (lsa)', 'influence']) as measure,
        unnest([name[:-2] || ', k = 7)', name[:-2] || ', k = 49)', name, name]) as compared_with
    from wake.spaces as spaces
    union all
    select null, 'following', 'wording'
),

stability_rows as (
    select
        pairs.measure,
        pairs.compared_with,
        sum(one.x * other.x) / sqrt(sum(one.x * one.x) * sum(other.x * other.x)) as correlation,
        count(*) as n_documents
    from pairs
    join ranked as one on one.measure = pairs.measure
    join ranked as other on other.measure = pairs.compared_with and other.doc_no = one.doc_no
    where pairs.measure <> pairs.compared_with
    group by pairs.measure, pairs.compared_with
    having sum(one.x * one.x) * sum(other.x * other.x) > 0
)

from wake.step_guarded('stability_rows', wake.require_stage('influence'));
