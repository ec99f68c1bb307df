select period, event, label, other_labels, node_id, other_node_ids
from wake.flow_events
where event in ('split', 'merge')
order by period, event, node_id
