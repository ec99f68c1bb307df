with members as materialized (
    select * from ($members) semi join $documents using (doc_id)
),

scores as materialized (
    select * from $influence
),

names as (
    select
        id, name, part_of,
        arg_max(doc_id, (score, doc_id)) filter (score is not null) as best_doc_id
    from members
    left join scores using (doc_id)
    group by all
),

followed as (
    select ranked.*, unranked.note
    from wake.group_influence(members, id, scores := scores) as ranked
    left join $unranked as unranked on unranked.author_id = ranked.group_name
)

select
    names.*,
    case when followed.rank is not null and followed.note is null then
        rank() over (order by followed.note is not null, followed.rank nulls last)
    end as rank,
    cited.n_published, coalesce(followed.n_documents, 0) as n_scored,
    followed.estimate, followed.lower_bound, followed.upper_bound, followed.total_lead,
    (select avg(score) from scores) as average,
    followed.citation_percentile, followed.agrees_with_citations, followed.note,
    coalesce(followed.is_leader and followed.note is null, false) as is_leader,
    cited.citations, cited.normalized_citations, cited.h_index
from names
join wake.group_impact(members, id, with_bounds := false) as cited on cited.group_name = names.id
left join followed on followed.group_name = names.id
