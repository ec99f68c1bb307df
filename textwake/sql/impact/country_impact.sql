-- One row per country, with its output, citations and international collaboration. As a macro, it
-- takes `basis` as `document_impact` does.
-- country: The country of at least one author.
-- n_documents: The documents whose citations are known.
-- citations: Their citations, each document counted in full.
-- expected_citations: The sum of what documents of the same years earned on average.
-- normalized_citations: `citations / expected_citations`, over the documents that have a year.
-- mean_percentile: The mean of the documents' percentiles within their years.
-- n_top_10: The documents in the top 10% of their year.
-- share_top_10: Their share.
-- h_index: The largest h such that h documents have at least h citations each.
-- fractional_documents: The documents, each divided equally among its countries.
-- fractional_citations: The citations, divided likewise.
-- mean_normalized_citations: The mean of the documents' own ratios.
-- estimate: The mean of `(citations + 1) / (expected_citations + 1)`, shrunk by `rank_groups`.
-- lower_bound: The lower end of its 95% interval, and at least 0. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- basis: The count used, as in `document_impact`.
-- n_published: All its documents, whether or not their citations are known.
-- fractional_published: Those, each divided equally among its countries.
-- n_international: Its documents that also have an author in another country.
-- share_international: Their share of `n_published`.
-- n_corresponding: Its documents whose corresponding author is in this country.
-- n_corresponding_international: Those of them that are international.
create or replace macro wake.country_impact(
    basis := 'auto', collection_id := '$collection'
) as table
with countries_of_documents as (
    select
        documents.doc_id,
        unnest(list_distinct(documents.countries)) as country,
        len(list_distinct(documents.countries)) > 1 as is_international,
        documents.corresponding_country
    from wake.stored_documents as documents
    where coalesce(documents.passage_no, 1) = 1
),

collaboration as (
    select
        found.country,
        count(*) filter (found.is_international) as n_international,
        avg(found.is_international::integer) as share_international,
        count(*) filter (found.corresponding_country = found.country) as n_corresponding,
        count(*) filter (found.corresponding_country = found.country and found.is_international)
            as n_corresponding_international
    from countries_of_documents as found
    group by found.country
),

country_impact_rows as (
    select collaboration.country, impact.* exclude (group_name), collaboration.* exclude (country)
    from wake.group_impact('countries_of_documents', country, basis := basis) as impact
    join collaboration on collaboration.country = impact.group_name
)

from query_table(wake.require_collection(collection_id, 'country_impact_rows'));

create or replace view wake.country_impact as
select * from wake.country_impact();
