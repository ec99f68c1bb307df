select typical.cluster_id, documents.title, documents.period, documents.doi
from wake.typical_documents as typical
join wake.documents as documents using (doc_id)
where typical.rank <= 2
order by typical.cluster_id, typical.rank
