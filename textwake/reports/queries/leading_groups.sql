with scored as materialized (
    select doc_id, score from $influence
),

members as (
    select doc_id, scored.score, chosen.name
    from scored
    left join (select doc_id, $group as name from $documents) as chosen using (doc_id)
)

select
    group_name as name, n_documents, estimate, lower_bound, upper_bound,
    average, lower_bound > average as is_above_average
from wake.rank_groups(members, name, score)
cross join (select avg(score) as average from scored)
where lower_bound is not null
order by rank, name
limit least($top, 10)
