with groups as (
    $groups
)

select
    row_number() over (order by is_leader desc, round(total_lead, 9) desc, rank, name) as place,
    rank, name, part_of, n_scored, estimate, lower_bound, upper_bound, average,
    groups.citations, citation_percentile, agrees_with_citations, is_leader,
    documents.title, documents.period, documents.doi,
    count(*) over () as n_ranked,
    (select count(*) from groups where is_leader and rank is not null) as n_leaders
from groups
join wake.documents as documents on documents.doc_id = groups.best_doc_id
where rank is not null
order by place
limit $top
