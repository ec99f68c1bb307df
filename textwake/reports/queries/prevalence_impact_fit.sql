select
    year, slope, intercept, r2, is_complete,
    concat(year, case when not is_complete then ' (incomplete)' end) as stop
from wake.prevalence_impact_fit
join (select year, bool_and(is_complete) as is_complete from wake.topic_impact group by year) using (year)
where isfinite(slope) and isfinite(r2)
order by year
