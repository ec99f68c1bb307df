with written as (
    select topic_id, left(period, 4)::int as year, sum(n_documents) as n_documents
    from wake.topic_prevalence
    where model = 'tiot'
    group by all
)

select
    topic_id, year,
    written.n_documents / nullif(sum(written.n_documents) over (partition by year), 0) as share,
    impact.rate, impact.normalized_rate, impact.normalized_lower, impact.normalized_upper
from written
full join wake.topic_impact as impact using (topic_id, year)
order by topic_id, year
