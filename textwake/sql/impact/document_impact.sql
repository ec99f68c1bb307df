-- One row per document, with its citations set against those of the documents published in its
-- year. As a macro, `basis` chooses the count. By default it is the sources' own if at least half
-- of the documents have one, and otherwise whichever count covers the most documents.
-- A text that is split into passages has one row.
-- year: The year of publication.
-- citations: Its citations; null if the count is unknown.
-- expected_citations: The mean for its year.
-- normalized_citations: `citations / expected_citations`; null if no one of that year was cited.
-- percentile: The percentage of its year's documents that have fewer citations, counting half of
--   those that have as many.
-- is_top_10: True if `percentile` is at least 90.
-- basis: The count used: `source` for `citation_count`, `yearly` for the sum of the sources' yearly
--   counts, `collection` for links inside the collection. Null if there is none.
-- citations_per_year: `citations` over the years from its own to the collection's last, both counted.
-- local_citations: Its citations from inside the collection; null if there are no links at all.
create or replace macro wake.document_impact(
    basis := 'auto', collection_id := '$collection'
) as table
with linked as (
    select citations.cited_id as doc_id, count(*) as n
    from wake.stored_citations as citations
    group by citations.cited_id
),

summed as (
    select yearly.doc_id, coalesce(list_sum(yearly.counts), 0)::bigint as n
    from wake.stored_yearly_citations as yearly
    where yearly.basis = 'source'
),

coverage as (
    select
        count(*) as n_documents,
        count(documents.citation_count) as n_source,
        (select count(*) from summed) as n_yearly,
        max(documents.publication_year) as last_year,
        exists (from wake.stored_citations) as has_links
    from wake.stored_documents as documents
    where coalesce(documents.passage_no, 1) = 1
),

choice as (
    select case
        when basis in ('source', 'yearly', 'collection') then basis
        when basis is distinct from 'auto' then error('basis is source, yearly or collection')
        when 2 * coverage.n_source >= coverage.n_documents then 'source'
        when 2 * coverage.n_yearly >= coverage.n_documents then 'yearly'
        when coverage.has_links then 'collection'
        when coverage.n_yearly > coverage.n_source then 'yearly'
        when coverage.n_source > 0 then 'source'
    end as used,
    coverage.has_links,
    coverage.last_year
    from coverage
),

counted as (
    select
        documents.doc_id,
        documents.title,
        documents.publication_year as year,
        case choice.used
            when 'source' then documents.citation_count
            when 'yearly' then summed.n
            when 'collection' then coalesce(linked.n, 0)
        end as citations,
        choice.used,
        case when choice.has_links then coalesce(linked.n, 0) end as local_citations,
        choice.last_year - documents.publication_year + 1 as age
    from wake.stored_documents as documents
    left join linked using (doc_id)
    left join summed using (doc_id)
    cross join choice
    where coalesce(documents.passage_no, 1) = 1
),

-- Far fewer rows than documents, so the windows are quick.
tallies as (
    select counted.year, counted.citations, count(*) as n
    from counted
    where counted.year is not null and counted.citations is not null
    group by all
),

standards as (
    select
        tallies.year,
        tallies.citations,
        sum(tallies.n * tallies.citations) over cohort / sum(tallies.n) over cohort as expected,
        100 * (sum(tallies.n) over (cohort order by tallies.citations) - tallies.n / 2)
            / sum(tallies.n) over cohort as percentile
    from tallies
    window cohort as (partition by tallies.year)
),

document_impact_rows as (
    select
        counted.doc_id,
        counted.title,
        counted.year,
        counted.citations,
        standards.expected as expected_citations,
        counted.citations / nullif(standards.expected, 0) as normalized_citations,
        standards.percentile,
        standards.percentile >= 90 as is_top_10,
        counted.used as basis,
        counted.citations / counted.age as citations_per_year,
        counted.local_citations
    from counted
    left join standards using (year, citations)
)

from query_table(wake.require_collection(collection_id, 'document_impact_rows'));

create or replace view wake.document_impact as
select * from wake.document_impact();
