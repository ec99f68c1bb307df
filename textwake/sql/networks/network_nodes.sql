-- One row per node of `network`, which takes the same arguments: the `max_nodes` with most weight.
-- node_id: The author's, institution's, work's or document's id as text, or the country or keyword.
-- label: Its name.
-- weight: The number of its documents, or of those that cite it in `cocitation`. For a document,
--   the number of its links, or in `coupling` of the references that it shares with any other.
-- year: The year of a work or document; otherwise the mean year of the node's documents.
-- doc_id: The document that the node is, if any.
create or replace macro wake.network_nodes(
    network_kind, max_nodes := 500, max_authors := 100, collection_id := '$collection'
) as table
with ties as not materialized (
    select ties.via, ties.node_id from wake.step_network_ties(network_kind, max_authors) as ties
),

ends as (
    select ties.node_id from ties
    union all
    select cast_to_type(ties.via, ties.node_id) from ties where network_kind in ('citations', 'lineage')
),

counted as (select ends.node_id, count(*) as weight from ends group by ends.node_id),

cited as (
    select works.work_id as node_id, works.n_citing::bigint as weight
    from wake.stored_cited_works as works
),

weighed as (from query_table(case when network_kind = 'cocitation' then 'cited' else 'counted' end)),

-- Of a million cited works, only the few that are heavy enough need sorting.
heavy as (
    select weighed.weight
    from weighed
    group by weighed.weight
    qualify coalesce(sum(count(*)) over (order by weighed.weight desc) - count(*) < max_nodes, true)
),

-- Not `limit`. DuckDB 2.0 takes a left join to an empty table, as of authors to no corrections, to
-- have no rows, and so may drop a limit on it as needless.
nodes as (
    select weighed.node_id::varchar as node_id, weighed.weight
    from weighed
    semi join heavy using (weight)
    qualify coalesce(
        row_number() over (order by weighed.weight desc, weighed.node_id::varchar) <= max_nodes, true
    )
),

mean_years as (
    select ties.node_id::varchar as node_id, avg(documents.year) as year
    from ties
    semi join nodes on ties.node_id = cast_to_type(nodes.node_id, ties.node_id)
    join wake.stored_documents as documents on documents.doc_id = ties.via
    where network_kind in ('authors', 'institutions', 'countries', 'keywords', 'index_keywords')
    group by ties.node_id
),

names as (
    select authors.author_id as node_id, authors.name as label, null as year, null as doc_id
    from wake.authors as authors
    where network_kind = 'authors'
    union all
    select distinct institutions.institution_id::varchar, institutions.institution, null, null
    from wake.document_institutions as institutions
    where network_kind = 'institutions'
    union all
    select works.work_id::varchar, works.label, works.year, works.doc_id
    from wake.cited_works as works
    semi join nodes on try_cast(nodes.node_id as integer) = works.work_id
    where network_kind = 'cocitation'
    union all
    select labels.doc_id, labels.label, documents.year, labels.doc_id
    from wake.step_document_labels as labels
    join wake.stored_documents as documents using (doc_id)
    where network_kind in ('coupling', 'citations', 'lineage')
),

network_nodes_rows as (
    select
        nodes.node_id,
        coalesce(names.label, nodes.node_id) as label,
        nodes.weight,
        coalesce(names.year, mean_years.year) as year,
        names.doc_id
    from nodes
    left join names using (node_id)
    left join mean_years using (node_id)
    order by nodes.weight desc, nodes.node_id
)

from query_table(wake.require_collection(collection_id, 'network_nodes_rows'));
