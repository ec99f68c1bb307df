-- What a network is made from. Nodes that are tied to the same `via` are linked: two authors by a
-- document, two documents by a work that both cite. In `citations` and `lineage`, the `via` is
-- itself a node, which points at those tied to it.
--
-- `query_table` chooses the kind's steps, so that no others are bound and works keep their numbers.
create or replace macro wake.step_network_ties(network_kind, max_authors) as table
with listed_authors as (
    select names.doc_id, names.author_id as node_id from wake.step_author_documents as names
),

listed_institutions as (
    select institutions.doc_id, institutions.institution_id as node_id
    from wake.document_institutions as institutions
),

listed_countries as (
    select documents.doc_id, unnest(list_distinct(documents.countries)) as node_id
    from wake.stored_documents as documents
),

listed_keywords as (
    select keywords.doc_id, keywords.keyword as node_id
    from wake.document_keywords as keywords
    where keywords.is_from_index = (network_kind = 'index_keywords')
),

listed_ties as not materialized (
    select listed.doc_id as via, listed.node_id
    from query_table(
        case when network_kind in ('authors', 'institutions', 'countries')
            then 'listed_' || network_kind
            else 'listed_keywords'
        end
    ) as listed
    -- Passages repeat their parent's authors and keywords, which count once.
    anti join wake.stored_documents as later
        on later.doc_id = listed.doc_id and later.passage_no > 1
),

team_ties as (
    from listed_ties as ties
    anti join (select via from listed_ties group by via having count(*) > max_authors) using (via)
),

cocitation_ties as (
    select cites.doc_id as via, cites.work_id as node_id from wake.stored_references as cites
),

coupling_ties as (
    select cites.work_id::varchar as via, cites.doc_id as node_id
    from wake.stored_references as cites
    semi join wake.stored_cited_works as works
        on works.work_id = cites.work_id and works.n_citing > 1
),

citations_ties as (
    select links.citing_id as via, links.cited_id as node_id from wake.stored_citations as links
),

lineage_ties as (
    select links.doc_id as via, links.source_id as node_id from wake.lineage as links
)

from query_table(case
    when network_kind in ('authors', 'institutions') then 'team_ties'
    when network_kind in ('countries', 'keywords', 'index_keywords') then 'listed_ties'
    when network_kind in ('cocitation', 'coupling', 'citations', 'lineage')
        then network_kind || '_ties'
    else error(
        'There is no network ' || coalesce(network_kind, 'null')
        || ': try authors, institutions, countries, keywords, '
        || 'index_keywords, cocitation, coupling, citations or lineage'
    )
end);
