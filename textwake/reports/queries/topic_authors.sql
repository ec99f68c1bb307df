with counted as (
    select
        cluster_id, author_id,
        count(*) as n_documents,
        sum(impact.citations) as citations
    from wake.document_clusters
    join $documents as documents using (doc_id)
    join wake.step_author_documents using (doc_id)
    left join wake.document_impact as impact using (doc_id)
    group by cluster_id, author_id
    having n_documents > 1
    qualify row_number() over (
        partition by cluster_id order by n_documents desc, sum(impact.citations) desc, author_id
    ) <= 5
)

select cluster_id, name, n_documents, citations
from counted
join wake.authors using (author_id)
order by cluster_id, n_documents desc, citations desc, name
