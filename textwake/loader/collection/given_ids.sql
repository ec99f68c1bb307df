-- An id in an edge list or a table of counts may be a DOI in any of its usual spellings.
create temp table textwake_given_ids as
with given as (
    select citing_id as id from wake.stored_links
    union
    select cited_id from wake.stored_links
    union
    select doc_id from wake.stored_counts
)

select given.id, coalesce(exact.doc_id, by_doi.doc_id) as doc_id
from given
left join wake.stored_aliases as exact on exact.alias = given.id
left join wake.stored_aliases as by_doi on by_doi.alias = wake.doi_key(given.id)
where coalesce(exact.doc_id, by_doi.doc_id) is not null;
