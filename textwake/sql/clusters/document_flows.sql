-- One row per document that is in a cluster, with its node in its own window of time.
-- node_id: The node, as in `flow_nodes`.
create or replace view wake.document_flows as
with document_flows_rows as (
    select corpus.doc_id, flows.node_id
    from wake.stored_document_flows as flows
    join wake.stored_corpus as corpus on corpus.doc_no = flows.doc_no
    join wake.step_cluster_members as members on members.doc_no = flows.doc_no
    semi join wake.step_curated_nodes as nodes on nodes.node_id = flows.node_id
    where members.cluster_id is not null
)

from wake.step_guarded('document_flows_rows', wake.require_stage('clusters'));
