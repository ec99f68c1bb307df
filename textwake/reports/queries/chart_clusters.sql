with stacked as (
    $stacked_clusters
)
select
    cluster_id, label, n_documents, robust_trend,
    early_until, early_share, late_from, late_share, peak_period,
    case robust_trend
        when 'peaked' then greatest(abs(change), (peak_share - share) / 2)
        else abs(change)
    end as movement
from stacked
order by place
