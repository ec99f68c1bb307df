-- One row per year of publication, from the first to the last, with its output, citations and
-- collaboration. As a macro, it takes `basis` as `document_impact` does.
-- year: The year of publication.
-- n_published: Its documents.
-- n_documents: Those whose citations are known.
-- citations: Their citations to date. `citations_by_year` has the years in which those were made.
-- mean_citations: The citations per document.
-- citations_per_year: The mean of the documents' `citations_per_year`.
-- mean_authors: The authors per document, among documents that have any.
-- n_international: The documents with authors in more than one country.
-- share_international: Their share of the documents that have a country.
-- basis: The count used, as in `document_impact`.
create or replace macro wake.year_impact(basis := 'auto', collection_id := '$collection') as table
with bylines as (
    select names.doc_id, count(*) as n_authors
    from wake.stored_authorships as names
    group by names.doc_id
),

dated as materialized (
    select impact.*, bylines.n_authors, len(list_distinct(documents.countries)) as n_countries
    from wake.document_impact(basis := basis) as impact
    join wake.stored_documents as documents using (doc_id)
    left join bylines using (doc_id)
    where impact.year is not null
),

years as (
    select unnest(range(min(dated.year), max(dated.year) + 1))::integer as year from dated
),

year_impact_rows as (
    select
        years.year,
        count(dated.doc_id) as n_published,
        count(dated.citations) as n_documents,
        sum(dated.citations)::bigint as citations,
        avg(dated.citations) as mean_citations,
        avg(dated.citations_per_year) as citations_per_year,
        avg(dated.n_authors) as mean_authors,
        count(*) filter (dated.n_countries > 1) as n_international,
        n_international / nullif(count(*) filter (dated.n_countries > 0), 0) as share_international,
        any_value(dated.basis) as basis
    from years
    left join dated using (year)
    group by years.year
    order by years.year
)

from query_table(wake.require_collection(collection_id, 'year_impact_rows'));

create or replace view wake.year_impact as
select * from wake.year_impact();
