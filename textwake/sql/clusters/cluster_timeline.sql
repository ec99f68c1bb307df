-- One row per cluster and period, zeros included: the temporal cluster histogram.
-- n_documents: The cluster's documents in the period.
-- share: Their share of the period's clustered documents; null if it has none.
-- share_lower: The lower end of the share's 95% Wilson interval.
-- share_upper: The upper end of that interval.
-- is_complete: False for a last period that the collection covers only in part.
create or replace view wake.cluster_timeline as
with counts as (
    select members.cluster_id, members.period_no, count(*) as n
    from wake.stored_document_clusters as members
    group by members.cluster_id, members.period_no
),

cells as (
    select
        clusters.cluster_id,
        periods.period,
        periods.is_complete,
        coalesce(counts.n, 0) as n_documents,
        nullif(sum(counts.n) over (partition by periods.period_no), 0)::double as total,
        1.96::double as z,
        z * sqrt(coalesce(counts.n, 0) * (1 - coalesce(counts.n, 0) / total) + z * z / 4) as half
    from wake.stored_clusters as clusters
    cross join wake.periods as periods
    left join counts
        on counts.cluster_id = clusters.cluster_id and counts.period_no = periods.period_no
)

select
    cells.cluster_id,
    cells.period,
    cells.n_documents,
    cells.n_documents / cells.total as share,
    round((cells.n_documents + cells.z ** 2 / 2 - cells.half) / (cells.total + cells.z ** 2), 12)
        + 0 as share_lower,
    round((cells.n_documents + cells.z ** 2 / 2 + cells.half) / (cells.total + cells.z ** 2), 12)
        as share_upper,
    cells.is_complete
from cells
where wake.require_stage('clusters')
order by cells.cluster_id, cells.period;
