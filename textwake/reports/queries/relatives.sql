with leaders as (
    $top_documents
)

select
    leaders.place, relatives.role, relatives.title, relatives.period, documents.doi,
    relatives.is_self, relatives.shared_terms
from wake.lineage_of((select list(doc_id) from leaders), n := 4) as relatives
join leaders using (doc_id)
join wake.documents as documents on documents.doc_id = relatives.other_id
order by leaders.place, relatives.period, relatives.rank
