-- The ranking of wake.author_influence, with each author's best document.
with scored as materialized (
    select doc_id, score from $influence
),

written as materialized (
    select doc_id, scored.score, chosen.author_id
    from scored
    left join (
        select doc_id, author_id from wake.authorships join $documents using (doc_id)
    ) as chosen using (doc_id)
),

ranked as (
    select *
    from wake.rank_groups(written, author_id, score)
    where group_name not in (select author_id from wake.unranked_authors)
),

leaders as (
    $above_average
    order by rank, group_name
    limit $top
),

best as (
    select author_id as group_name, first(doc_id order by score desc, doc_id) as doc_id
    from written
    where author_id in (select group_name from leaders)
    group by all
)

select
    authors.name, leaders.n_documents, leaders.estimate, leaders.lower_bound, leaders.upper_bound,
    leaders.average, leaders.is_above_average,
    documents.title, documents.period, documents.doi
from leaders
join best using (group_name)
join wake.authors as authors on authors.author_id = leaders.group_name
join wake.documents as documents using (doc_id)
order by leaders.rank, authors.name
