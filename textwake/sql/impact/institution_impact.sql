-- One row per institution, with its output and citations. As a macro, it takes `basis` as
-- `document_impact` does.
-- institution_id: The institution, as in `institutions`.
-- name: Its name.
-- country: Its country.
-- part_of: The body that it is part of, which has a row too and may count the same documents.
-- n_documents: The documents whose citations are known.
-- citations: Their citations, each document counted in full.
-- expected_citations: The sum of what documents of the same years earned on average.
-- normalized_citations: `citations / expected_citations`, over the documents that have a year.
-- mean_percentile: The mean of the documents' percentiles within their years.
-- n_top_10: The documents in the top 10% of their year.
-- share_top_10: Their share.
-- h_index: The largest h such that h documents have at least h citations each.
-- fractional_documents: The documents, each divided equally among its institutions.
-- fractional_citations: The citations, divided likewise.
-- mean_normalized_citations: The mean of the documents' own ratios.
-- estimate: The mean of `(citations + 1) / (expected_citations + 1)`, shrunk by `rank_groups`.
-- lower_bound: The lower end of its 95% interval, and at least 0. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- basis: The count used, as in `document_impact`.
-- n_published: All its documents, whether or not their citations are known.
-- fractional_published: Those, each divided equally among its institutions.
create or replace macro wake.institution_impact(
    basis := 'auto', collection_id := '$collection'
) as table
with institution_impact_rows as (
    select
        institutions.institution_id,
        institutions.name,
        institutions.country,
        institutions.part_of,
        impact.* exclude (group_name)
    from wake.group_impact('wake.document_institutions', institution_id, basis := basis) as impact
    join wake.institutions as institutions on institutions.institution_id = impact.group_name
)

from query_table(wake.require_collection(collection_id, 'institution_impact_rows'));

create or replace view wake.institution_impact as
select * from wake.institution_impact();
