-- Hashes compare several times faster than ids do.
with members as materialized (
    select doc_id, hash(id) as key from ($members) semi join $documents using (doc_id)
    where id is not null
),

scores as materialized (
    select * from $influence
),

best as (
    select key, arg_max(doc_id, (score, doc_id)) as doc_id
    from members
    join scores using (doc_id)
    where score is not null
    group by key
),

names as (
    select named.*, unranked.note, hash(named.id) as key
    from ($names) as named
    left join $unranked as unranked on unranked.author_id = named.id
),

cited as (from wake.group_impact(members, key, with_bounds := false)),
followed as (from wake.group_influence(members, key, scores := scores))

select
    names.id, names.name, names.part_of, best.doc_id as best_doc_id,
    case when followed.rank is not null and names.note is null then
        rank() over (order by names.note is not null, followed.rank nulls last)
    end as rank,
    cited.n_published, coalesce(followed.n_documents, 0) as n_scored,
    followed.estimate, followed.lower_bound, followed.upper_bound, followed.total_lead,
    (select avg(score) from scores) as average,
    followed.citation_percentile, followed.agrees_with_citations,
    case when followed.group_name is not null then names.note end as note,
    coalesce(followed.is_leader and names.note is null, false) as is_leader,
    cited.citations, cited.normalized_citations, cited.h_index
from names
join cited on cited.group_name = names.key
left join followed on followed.group_name = names.key
left join best on best.key = names.key
