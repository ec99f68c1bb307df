select x, y, cluster_id, title, period
from wake.document_map
order by hash(doc_id)
