-- `place` is the order in which charts stack them: from the steepest rise to the steepest fall.
select
    *,
    case when is_robust then trend end as robust_trend,
    row_number() over (
        order by
            case robust_trend when 'rising' then 1 when 'peaked' then 2 when 'fading' then 4 else 3 end,
            case when robust_trend = 'peaked' then peak_period end desc,
            change desc,
            cluster_id
    ) as place
from wake.clusters
