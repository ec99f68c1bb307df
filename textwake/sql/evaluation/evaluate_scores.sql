-- One row per measure: how well it predicts citations within years. `scores` names a table, view
-- or CTE with the columns `measure`, `doc_id` and `score`, so it can check a score of your own.
--
-- measure: The score that is checked.
-- correlation: The correlation between ranks by score and by citations, each taken within years.
-- lower_bound: The lower end of its 95% bootstrap interval.
-- upper_bound: The upper end.
-- at_fixed_length: The partial correlation, with the rank by length held fixed.
-- n_documents: The documents of `evaluated_documents` that have the score.
-- basis: The count of citations used, as in `evaluated_documents`.
create or replace macro wake.evaluate_scores(scores, collection_id := '$collection') as table
-- Bootstrap samples are drawn from 200 random batches of documents. That gives nearly the same
-- interval as drawing documents does, at a cost that does not grow with the collection.
with outcomes as materialized (
    select
        documents.doc_id,
        documents.year,
        documents.basis,
        wake.midrank(rank() over by_citations, count(*) over by_citations, count(*) over same_year)
            as y,
        wake.midrank(rank() over by_length, count(*) over by_length, count(*) over same_year) as z,
        (row_number() over (order by hash(documents.doc_id)) - 1) % 200 as batch
    from wake.evaluated_documents as documents
    window
        same_year as (partition by documents.year),
        by_citations as (same_year order by documents.citations),
        by_length as (same_year order by documents.n_tokens)
),

ranked as (
    select
        given.measure,
        outcomes.*,
        wake.midrank(rank() over by_score, count(*) over by_score, count(*) over same_year) as x
    from query_table(scores) as given
    join outcomes on outcomes.doc_id = given.doc_id
    where given.score is not null
    window
        same_year as (partition by given.measure, outcomes.year),
        by_score as (same_year order by round(given.score, 9))
),

batches as materialized (
    select
        ranked.measure, ranked.batch, any_value(ranked.basis) as basis, count(*) as n,
        sum(ranked.x * ranked.y) as xy, sum(ranked.x * ranked.z) as xz,
        sum(ranked.y * ranked.z) as yz, sum(ranked.x * ranked.x) as xx,
        sum(ranked.y * ranked.y) as yy, sum(ranked.z * ranked.z) as zz
    from ranked
    group by ranked.measure, ranked.batch
),

draws as (
    select
        samples.no as sample_no,
        (hash(200 * samples.no + places.batch) % size.n)::bigint as batch
    from range(1000) as samples (no)
    cross join (select distinct outcomes.batch from outcomes) as places
    cross join (select count(distinct outcomes.batch)::ubigint as n from outcomes) as size
),

resampled as (
    select
        batches.measure,
        sum(batches.xy) / nullif(sqrt(sum(batches.xx) * sum(batches.yy)), 0) as r
    from draws
    join batches on batches.batch = draws.batch
    group by batches.measure, draws.sample_no
),

intervals as (
    select resampled.measure, quantile_cont(resampled.r, [0.025, 0.975]) as ends
    from resampled
    group by resampled.measure
),

correlations as (
    select
        batches.measure,
        sum(batches.n)::bigint as n,
        any_value(batches.basis) as basis,
        sum(batches.xy) / nullif(sqrt(sum(batches.xx) * sum(batches.yy)), 0) as rxy,
        coalesce(sum(batches.xz) / nullif(sqrt(sum(batches.xx) * sum(batches.zz)), 0), 0) as rxz,
        coalesce(sum(batches.yz) / nullif(sqrt(sum(batches.yy) * sum(batches.zz)), 0), 0) as ryz
    from batches
    group by batches.measure
),

evaluate_scores_rows as (
    select
        found.measure,
        found.rxy as correlation,
        intervals.ends[1] as lower_bound,
        intervals.ends[2] as upper_bound,
        case when greatest(abs(found.rxz), abs(found.ryz)) < 0.999999
            then (found.rxy - found.rxz * found.ryz) / sqrt((1 - found.rxz ^ 2) * (1 - found.ryz ^ 2))
        end as at_fixed_length,
        found.n as n_documents,
        found.basis
    from correlations as found
    join intervals on intervals.measure = found.measure
)

from query_table(wake.require_collection(collection_id, 'evaluate_scores_rows'));
