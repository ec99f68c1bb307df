-- In the order in which they are stacked: from the steepest rise to the steepest fall.
select
    cluster_id, label, n_documents, case when is_robust then trend end as robust_trend,
    early_until, early_share, late_from, late_share, peak_period,
    case robust_trend
        when 'peaked' then greatest(abs(change), (peak_share - share) / 2)
        else abs(change)
    end as movement
from wake.clusters
order by
    case robust_trend when 'rising' then 1 when 'peaked' then 2 when 'fading' then 4 else 3 end,
    case when robust_trend = 'peaked' then peak_period end desc,
    change desc,
    cluster_id
