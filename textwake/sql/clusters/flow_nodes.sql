-- One row per window of time and cluster found within that window alone.
-- node_id: The node's number, from 1, by window and then by falling size.
-- window_no: The window's number, from 1.
-- start_period: The window's first period.
-- end_period: Its last period.
-- label: A short name that no other node of the window has, or the one that you gave its topic.
-- terms: The five heaviest terms of the node's centroid, with one form of each word.
-- share: The node's share of the window's documents.
-- cluster_id: The cluster of the whole collection that has the most of its documents.
create or replace view wake.flow_nodes as
with flow_nodes_rows as (
    select
        nodes.node_id,
        nodes.window_no,
        starts.period as start_period,
        ends.period as end_period,
        curated.label,
        nodes.terms,
        curated.n_documents,
        curated.n_documents / sum(curated.n_documents) over (partition by nodes.window_no) as share,
        curated.cluster_id
    from wake.stored_flow_nodes as nodes
    join wake.step_curated_nodes as curated on curated.node_id = nodes.node_id
    join wake.periods as starts on starts.period_no = nodes.start_no
    join wake.periods as ends on ends.period_no = nodes.end_no
    order by nodes.node_id
)

from wake.step_guarded('flow_nodes_rows', wake.require_stage('clusters'));
