-- One row per edge of a network, the heaviest first. The kinds are `authors`, `institutions` and
-- `countries` (co-authorship), `keywords`, `index_keywords`, `cocitation` and `coupling`, which
-- give each pair once, and `citations` and `lineage`, which point from the later document to the
-- earlier. Only the `max_nodes` of `network_nodes` are linked. A document with over `max_authors`
-- authors, or institutions, is left out of that network. Null lifts either limit.
-- source_id: One node, as in `network_nodes`.
-- target_id: The other.
-- weight: With `counting := 'full'`, the number of documents, or in `coupling` of references, that
--   link the two. With `'fractional'`, each counts 1 / the number of links that it gives a node.
-- source_label: The source's name.
-- target_label: The target's name.
create or replace macro wake.network(
    network_kind, counting := 'full', max_nodes := 500, max_authors := 100,
    collection_id := '$collection'
) as table
with nodes as materialized (
    select nodes.node_id, nodes.label
    from wake.network_nodes(network_kind, max_nodes := max_nodes, max_authors := max_authors)
        as nodes
),

ties as not materialized (
    select ties.via, ties.node_id from wake.step_network_ties(network_kind, max_authors) as ties
),

-- Counted before any node is dropped, so that no weight depends on `max_nodes`.
sizes as (
    select ties.via, count(*) as n_nodes from ties group by ties.via
),

kept as materialized (
    select ties.via, nodes.node_id, sizes.n_nodes
    from ties
    join nodes on ties.node_id = cast_to_type(nodes.node_id, ties.node_id)
    left join sizes on sizes.via = ties.via
),

links as (
    select one.node_id as source_id, other.node_id as target_id, one.n_nodes - 1 as n_links
    from kept as one
    join kept as other on other.via = one.via and one.node_id < other.node_id
    where network_kind not in ('citations', 'lineage')
    union all
    select kept.via, kept.node_id, kept.n_nodes
    from kept
    where network_kind in ('citations', 'lineage')
),

edges as (
    select
        links.source_id,
        links.target_id,
        fsum(case counting
            when 'full' then 1
            when 'fractional' then 1 / links.n_links
            else error('The counting of a network is full or fractional')
        end) as weight
    from links
    group by links.source_id, links.target_id
),

network_rows as (
    select
        edges.source_id,
        edges.target_id,
        edges.weight,
        source.label as source_label,
        target.label as target_label
    from edges
    join nodes as source on source.node_id = edges.source_id
    join nodes as target on target.node_id = edges.target_id
    order by edges.weight desc, edges.source_id, edges.target_id
)

from query_table(wake.require_collection(collection_id, 'network_rows'));
