-- One row per link between nodes. See `flow_links`.
-- from_node_id: The earlier node.
-- to_node_id: The later node.
-- similarity: The cosine of their topics.
create table if not exists wake.stored_flow_links (
    from_node_id integer not null,
    to_node_id integer not null,
    n_documents bigint not null,
    similarity double not null
);
