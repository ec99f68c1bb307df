-- One row per document that is in a cluster, with its node in its own window of time.
-- node_id: The node, as in `flow_nodes`.
create or replace view wake.document_flows as
select corpus.doc_id, members.node_id
from wake.stored_document_flows as members
join wake.stored_corpus as corpus on corpus.doc_no = members.doc_no
where wake.require_stage('clusters');
