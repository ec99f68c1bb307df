-- One row per venue, with the citations of its documents. Venues are those of `document_venues`.
-- As a macro, it takes `basis` as `document_impact` does.
-- n_documents: The documents whose citations are known.
-- citations: Their citations, each document counted in full.
-- expected_citations: The sum of what documents of the same years earned on average.
-- normalized_citations: `citations / expected_citations`, over the documents that have a year.
-- mean_percentile: The mean of the documents' percentiles within their years.
-- n_top_10: The documents in the top 10% of their year.
-- share_top_10: Their share.
-- h_index: The largest h such that h documents have at least h citations each.
-- fractional_documents: The same as `n_documents`, since a document has one venue.
-- fractional_citations: The same as `citations`.
-- mean_normalized_citations: The mean of the documents' own ratios.
-- estimate: The mean of `(citations + 1) / (expected_citations + 1)`, shrunk by `rank_groups`.
-- lower_bound: The lower end of its 95% interval, and at least 0. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- basis: The count used, as in `document_impact`.
-- n_published: All its documents, whether or not their citations are known.
-- fractional_published: The same.
create or replace macro wake.venue_impact(basis := 'auto', collection_id := '$collection') as table
with venue_impact_rows as (
    select impact.group_name as venue, impact.* exclude (group_name)
    from wake.group_impact('wake.document_venues', venue, basis := basis) as impact
)

from query_table(wake.require_collection(collection_id, 'venue_impact_rows'));

create or replace view wake.venue_impact as
select * from wake.venue_impact();
