-- One row per document that is in a cluster. See `document_flows`.
-- node_id: Its node, as in `flow_nodes`.
create table if not exists wake.stored_document_flows (
    doc_no integer not null,
    node_id integer not null
);
