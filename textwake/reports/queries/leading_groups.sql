with scored as materialized (
    select doc_id, score from $influence
),

members as (
    select doc_id, scored.score, chosen.name
    from scored
    left join (select doc_id, $group as name from $documents) as chosen using (doc_id)
),

ranked as (
    select * from wake.rank_groups(members, name, score)
),

judged as (
    $above_average
)

select
    group_name as name, n_documents, estimate, lower_bound, upper_bound, average, is_above_average
from judged
order by rank, name
limit least($top, 10)
