-- One row per window of time and cluster within it. See `flow_nodes`.
-- node_id: The node's number.
-- window_no: Its window.
-- start_no: The number of the window's first period.
-- end_no: The number of its last period.
-- label: The node's short name.
-- terms: Its heaviest terms.
create table if not exists wake.stored_flow_nodes (
    node_id integer not null,
    window_no integer not null,
    start_no integer not null,
    end_no integer not null,
    label varchar not null,
    terms varchar[] not null,
    n_documents bigint not null
);
