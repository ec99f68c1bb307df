-- The topic with most of an author's documents, or of those that cite a work.
select nodes.node_id, members.cluster_id
from wake.step_network_ties($kind, 100) as ties
join wake.network_nodes($kind, max_nodes := $nodes) as nodes
    on ties.node_id = cast_to_type(nodes.node_id, ties.node_id)
join wake.document_clusters as members on members.doc_id = ties.via
group by nodes.node_id, members.cluster_id
qualify row_number() over (partition by nodes.node_id order by count(*) desc, members.cluster_id) = 1
order by nodes.node_id
