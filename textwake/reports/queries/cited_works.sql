with outside as (
    select work_id, count(*) as n_citing
    from wake.document_references
    anti join $documents using (doc_id)
    group by work_id
),

most_cited as (
    select work_id, works.n_citing - coalesce(outside.n_citing, 0) as n_citing
    from wake.cited_works as works
    left join outside using (work_id)
    left join $documents as documents using (doc_id)
    where works.n_citing > 1 and (works.doc_id is null or documents.doc_id is not null)
    order by 2 desc, work_id
    limit $top
)

select
    rank() over (order by most_cited.n_citing desc) as rank,
    works.label, documents.title, works.year, works.doi, most_cited.n_citing,
    works.doc_id is not null as is_in_collection
from most_cited
join wake.cited_works as works using (work_id)
left join $documents as documents using (doc_id)
where most_cited.n_citing > 1
order by most_cited.n_citing desc, work_id
