-- One row per cluster and period, zeros included: the temporal cluster histogram.
-- n_documents: The cluster's documents in the period.
-- share: Their share of the period's clustered documents; null if it has none.
-- share_lower: The lower end of the share's 95% Wilson interval, widened by `step_design_effects`.
-- share_upper: The upper end of that interval.
-- is_complete: False for a last period that the collection covers only in part.
create or replace view wake.cluster_timeline as
with topic_members as materialized (from wake.step_cluster_members),

counts as (
    select members.cluster_id, members.period_no, count(*) as n
    from topic_members as members
    where members.cluster_id is not null
    group by members.cluster_id, members.period_no
),

cells as (
    select
        clusters.cluster_id,
        periods.period,
        periods.is_complete,
        coalesce(counts.n, 0) as n,
        sum(counts.n) over (partition by periods.period_no)::double as total
    from (select distinct counts.cluster_id from counts) as clusters
    cross join wake.periods as periods
    left join counts
        on counts.cluster_id = clusters.cluster_id and counts.period_no = periods.period_no
),

bounded as (
    select cells.*, wake.step_wilson(cells.n, cells.total, 1.96 * sqrt(coalesce(lumps.effect, 1))) as bounds
    from cells
    left join wake.step_design_effects('topic_members') as lumps on lumps.cluster_id = cells.cluster_id
),

cluster_timeline_rows as (
    select
        bounded.cluster_id,
        bounded.period,
        bounded.n as n_documents,
        bounded.bounds.share as share,
        round(bounded.bounds.lower, 12) + 0 as share_lower,
        round(bounded.bounds.upper, 12) as share_upper,
        bounded.is_complete
    from bounded
    order by bounded.cluster_id, bounded.period
)

from wake.step_guarded('cluster_timeline_rows', wake.require_stage('clusters'));
