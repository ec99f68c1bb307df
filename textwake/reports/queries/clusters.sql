with stacked as (
    $stacked_clusters
)
select
    cluster_id, label, terms, n_documents,
    case when trend_note is null then trend else 'not robust' end as trend, trend_note,
    early_until, early_share, late_from, late_share, change, change_lower, change_upper,
    peak_period, peak_share, first_period, birth_period, birth_note
from stacked
order by place
