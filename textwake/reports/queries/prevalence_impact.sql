select year, topic_id, label, density, rate
from wake.prevalence_impact
where density is not null and rate is not null
order by year, rate desc, topic_id
