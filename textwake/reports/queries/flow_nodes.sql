select node_id, window_no, start_period, end_period, label, n_documents, share, cluster_id
from wake.flow_nodes
order by node_id
