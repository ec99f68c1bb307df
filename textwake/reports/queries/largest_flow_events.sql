select events.period, events.event, events.label, events.other_labels, nodes.n_documents
from wake.flow_events as events
join wake.flow_nodes as nodes using (node_id)
qualify row_number() over (partition by events.event order by nodes.share desc, node_id) <= 2
order by events.period, events.event, node_id
