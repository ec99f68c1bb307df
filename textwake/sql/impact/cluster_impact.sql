-- One row per cluster, with the citations of its documents. As a macro, it takes `basis` as
-- `document_impact` does.
-- terms: The cluster's heaviest terms.
-- n_documents: The documents whose citations are known.
-- citations: Their citations, each document counted in full.
-- expected_citations: The sum of what documents of the same years earned on average.
-- normalized_citations: `citations / expected_citations`, over the documents that have a year.
-- mean_percentile: The mean of the documents' percentiles within their years.
-- n_top_10: The documents in the top 10% of their year.
-- share_top_10: Their share.
-- h_index: The largest h such that h documents have at least h citations each.
-- fractional_documents: The same as `n_documents`, since a document has one cluster.
-- fractional_citations: The same as `citations`.
-- mean_normalized_citations: The mean of the documents' own ratios.
-- estimate: The mean of `(citations + 1) / (expected_citations + 1)`, shrunk by `rank_groups`.
-- lower_bound: The lower end of its 95% interval, and at least 0. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- basis: The count used, as in `document_impact`.
-- n_published: All its documents, whether or not their citations are known.
-- fractional_published: The same.
-- average: The same in every row: `estimate` over all clusters. It is above 1 where the documents
--   without a cluster, such as those with only a title, are less cited.
-- is_above_average: True if `lower_bound` is above `average`.
create or replace macro wake.cluster_impact(
    basis := 'auto', collection_id := '$collection'
) as table
with cluster_impact_rows as (
    select
        clusters.cluster_id,
        clusters.terms,
        impact.* exclude (group_name),
        sum(impact.estimate * impact.n_documents) over () / sum(impact.n_documents) over () as average,
        coalesce(impact.lower_bound > average, false) as is_above_average
    from wake.group_impact('wake.document_clusters', cluster_id, basis := basis) as impact
    join wake.step_curated_clusters as clusters on clusters.part_id = impact.group_name
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'cluster_impact_rows'), wake.require_stage('clusters')
);

create or replace view wake.cluster_impact as
select * from wake.cluster_impact();
