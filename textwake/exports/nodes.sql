-- The nodes of a network, described by their documents.
-- It reads each stage's results under the names that `RESULTS` in `networks.py` gives them.
-- A cited work takes its topic from the documents that cite it, but has scores only if it is one.
with nodes as materialized (
    from wake.network_nodes($kind, max_nodes := $max_nodes, max_authors := $max_authors)
),

members as materialized (
    select nodes.node_id, nodes.doc_id, true as is_own
    from nodes
    where nodes.doc_id is not null
    union all
    select nodes.node_id, ties.via, $kind != 'cocitation'
    from nodes
    join wake.step_network_ties($kind, $max_authors) as ties
        on ties.node_id = cast_to_type(nodes.node_id, ties.node_id)
    where nodes.doc_id is null
),

topics as (
    select members.node_id, document_topics.cluster_id, document_topics.label
    from members
    join document_topics on document_topics.doc_id = members.doc_id
    group by members.node_id, document_topics.cluster_id, document_topics.label
    qualify row_number() over (
        partition by members.node_id order by count(*) desc, document_topics.cluster_id
    ) = 1
),

scores as (
    select
        members.node_id,
        sum(impact.citations)::bigint as citations,
        avg(impact.normalized_citations) as normalized_citations,
        avg(influence.score) as influence,
        avg(lead_lag.score) as lead_lag,
        avg(outlook.score) as outlook
    from members
    left join wake.document_impact as impact on impact.doc_id = members.doc_id
    left join influence on influence.doc_id = members.doc_id
    left join lead_lag on lead_lag.doc_id = members.doc_id
    left join outlook on outlook.doc_id = members.doc_id
    where members.is_own
    group by members.node_id
)

select
    nodes.node_id,
    nodes.label,
    nodes.weight,
    nodes.year::double as year,
    topics.cluster_id as topic_id,
    topics.label as topic,
    scores.* exclude (node_id),
    nodes.doc_id,
    coalesce(works.doi, documents.doi) as doi
from nodes
left join topics on topics.node_id = nodes.node_id
left join scores on scores.node_id = nodes.node_id
left join wake.stored_documents as documents on documents.doc_id = nodes.doc_id
left join wake.stored_cited_works as works
    on works.work_id = case when $kind = 'cocitation' then try_cast(nodes.node_id as integer) end
order by nodes.weight desc, nodes.node_id
