-- One row per link between related nodes of consecutive windows, of which one is the other's most
-- similar. Links may fork and join by chance: `flow_events` has the changes that are shown.
--
-- from_node_id: The earlier node, as in `flow_nodes`.
-- to_node_id: The later node.
-- n_documents: The later node's documents that are closer to this node than to its other sources.
-- similarity: The cosine of the two centroids, corrected for the nodes' sizes; at least 0.5.
create or replace view wake.flow_links as
with nodes as (select curated.node_id, curated.n_documents from wake.step_curated_nodes as curated),

flow_links_rows as (
    select
        links.from_node_id,
        links.to_node_id,
        least(links.n_documents, later.n_documents) as n_documents,
        links.similarity
    from wake.stored_flow_links as links
    join nodes as earlier on earlier.node_id = links.from_node_id
    join nodes as later on later.node_id = links.to_node_id
    order by links.from_node_id, links.to_node_id
)

from wake.step_guarded('flow_links_rows', wake.require_stage('clusters'));
