select
    cluster_id, label, terms, n_documents, trend,
    early_until, early_share, late_from, late_share, change, change_lower, change_upper,
    peak_period, peak_share, birth_period, birth_note
from wake.clusters
order by
    case trend when 'rising' then 1 when 'peaked' then 2 when 'fading' then 4 else 3 end,
    case when trend = 'peaked' then peak_period end desc,
    change desc,
    cluster_id
