-- One row per birth, split, merge and end of a topic that chance does not explain.
-- event: `birth`, `split`, `merge` or `end`.
-- period: The first period of the window after the event.
-- node_id: The node that is born, that splits, that the merge makes, or that ends.
-- label: That node's label.
-- cluster_id: The cluster that has the most of that node's documents.
-- other_node_ids: The nodes that it splits into or merges from; empty for a birth or an end.
-- other_labels: Their labels.
create or replace view wake.flow_events as
with nodes as (from wake.step_curated_nodes),

events as (
    select
        stored.event,
        stored.period_no,
        stored.node_id,
        coalesce(list(others.node_id order by others.node_id) filter (where others.node_id > 0), [])
            as other_node_ids,
        coalesce(list(others.label order by others.node_id) filter (where others.node_id > 0), [])
            as other_labels
    from wake.stored_flow_events as stored
    left join nodes as others on list_contains(stored.other_node_ids, others.node_id)
    group by stored.event, stored.period_no, stored.node_id
),

flow_events_rows as (
    select
        events.event,
        periods.period,
        events.node_id,
        nodes.label,
        nodes.cluster_id,
        events.other_node_ids,
        events.other_labels
    from events
    join nodes on nodes.node_id = events.node_id
    join wake.periods as periods on periods.period_no = events.period_no
    -- A split into one node that is shown and one that is hidden is no split.
    where (events.event in ('birth', 'end') or len(events.other_node_ids) > 1)
    order by periods.period, events.event, events.node_id
)

from wake.step_guarded('flow_events_rows', wake.require_stage('clusters'));
