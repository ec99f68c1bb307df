-- One row per birth, split, merge and end of a topic that chance does not explain.
-- event: `birth`, `split`, `merge` or `end`.
-- period: The first period of the window after the event.
-- node_id: The node that is born, that splits, that the merge makes, or that ends.
-- label: That node's label.
-- cluster_id: The cluster that has the most of that node's documents.
-- other_node_ids: The nodes that it splits into or merges from; empty for a birth or an end.
-- other_labels: Their labels.
create or replace view wake.flow_events as
select
    events.event,
    periods.period,
    events.node_id,
    nodes.label,
    nodes.cluster_id,
    events.other_node_ids,
    (
        select coalesce(list(others.label order by others.node_id), [])
        from wake.stored_flow_nodes as others
        where list_contains(events.other_node_ids, others.node_id)
    ) as other_labels
from wake.stored_flow_events as events
join wake.stored_flow_nodes as nodes on nodes.node_id = events.node_id
join wake.periods as periods on periods.period_no = events.period_no
where wake.require_stage('clusters')
order by periods.period, events.event, events.node_id;
