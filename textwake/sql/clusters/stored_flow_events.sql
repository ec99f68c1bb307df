-- One row per birth, split, merge and end. See `flow_events`.
-- event: Which of these it is.
-- period_no: The number of the first period after it.
-- node_id: The node that it happens to.
-- other_node_ids: The nodes that it splits into or merges from.
create table if not exists wake.stored_flow_events (
    event varchar not null,
    period_no integer not null,
    node_id integer not null,
    other_node_ids integer[] not null
);
