select from_node_id, to_node_id, n_documents
from wake.flow_links
order by from_node_id, to_node_id
