select impactful.topic_id, documents.title, documents.period, documents.doi, impactful.citations
from wake.impactful_documents as impactful
join $documents as documents using (doc_id)
qualify row_number() over (partition by impactful.topic_id order by impactful.rank) <= 2
order by impactful.topic_id, impactful.rank
