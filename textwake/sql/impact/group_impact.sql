-- One row per group of documents, with its citations. `members` names a table, view or CTE with a
-- `doc_id` column, and `group_column` is a column or expression on it. A document may be in several
-- groups. Documents whose count is unknown count only in `n_published` and `fractional_published`.
-- `basis` is as in `document_impact`. Turning `with_bounds` off halves the time, and leaves
-- `estimate`, its bounds and `rank` null.
-- group_name: The group.
-- n_documents: The documents whose citations are known.
-- citations: Their citations, each document counted in full.
-- expected_citations: The sum of what documents of the same years earned on average.
-- normalized_citations: `citations / expected_citations`, over the documents that have a year.
-- mean_percentile: The mean of the documents' percentiles within their years.
-- n_top_10: The documents in the top 10% of their year.
-- share_top_10: Their share.
-- h_index: The largest h such that h documents have at least h citations each.
-- fractional_documents: The documents, each divided equally among its groups.
-- fractional_citations: The citations, divided likewise.
-- mean_normalized_citations: The mean of the documents' own ratios.
-- estimate: The mean of `(citations + 1) / (expected_citations + 1)`, shrunk by `rank_groups`.
-- lower_bound: The lower end of its 95% interval, and at least 0. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- basis: The count used, as in `document_impact`.
-- n_published: All its documents, whether or not their citations are known.
-- fractional_published: Those, each divided equally among its groups.
create or replace macro wake.group_impact(
    members, group_column, basis := 'auto', with_bounds := true, collection_id := '$collection'
) as table
-- A text counts once in each group that has any of its passages.
with pairs as materialized (
    select distinct given.grouped_by, coalesce(documents.parent_id, given.member_id) as member_id
    from (select group_column as grouped_by, doc_id as member_id from query_table(members)) as given
    left join wake.stored_documents as documents on documents.doc_id = given.member_id
),

shares as (
    select pairs.member_id, 1 / count(*) as share
    from pairs
    where pairs.grouped_by is not null
    group by pairs.member_id
),

-- Documents in no group stay, since each group is compared with all the others.
impact_of_members as (
    select impact.* exclude (title, year), pairs.grouped_by, shares.share
    from wake.document_impact(basis := basis) as impact
    left join pairs on pairs.member_id = impact.doc_id
    left join shares on shares.member_id = impact.doc_id
    where impact.citations is not null
),

published as (
    select pairs.grouped_by, count(*) as n, sum(shares.share) as fractional
    from pairs
    join shares using (member_id)
    semi join wake.stored_documents as documents on documents.doc_id = pairs.member_id
    where pairs.grouped_by is not null
    group by pairs.grouped_by
),

totals as (
    select
        member.grouped_by,
        count(*) as n_documents,
        sum(member.citations)::bigint as citations,
        sum(member.expected_citations) as expected,
        sum(member.citations) filter (member.expected_citations is not null) as compared,
        avg(member.normalized_citations) as mean_normalized_citations,
        avg(member.percentile) as percentile,
        count_if(member.is_top_10)::bigint as n_top_10,
        avg(member.is_top_10::integer) as share_top_10,
        len(list_filter(
            list_reverse_sort(list(member.citations)), lambda n, place: n >= place
        )) as h_index,
        sum(member.share) as fractional_documents,
        sum(member.share * member.citations) as fractional_citations,
        any_value(member.basis) as used
    from impact_of_members as member
    where member.grouped_by is not null
    group by member.grouped_by
),

to_rank as (from impact_of_members where with_bounds),

group_impact_rows as (
    select
        published.grouped_by as group_name,
        coalesce(totals.n_documents, 0) as n_documents,
        totals.citations,
        totals.expected as expected_citations,
        totals.compared / nullif(totals.expected, 0) as normalized_citations,
        totals.percentile as mean_percentile,
        totals.n_top_10,
        totals.share_top_10,
        totals.h_index,
        totals.fractional_documents,
        totals.fractional_citations,
        totals.mean_normalized_citations,
        bounds.estimate,
        case when bounds.lower_bound < 0 then 0 else bounds.lower_bound end as lower_bound,
        bounds.upper_bound,
        bounds.rank,
        totals.used as basis,
        published.n as n_published,
        published.fractional as fractional_published
    from published
    left join totals using (grouped_by)
    -- In the latest years the mean is near zero, and a single citation would be a ratio of 20.
    left join wake.rank_groups(
        'to_rank', grouped_by, (citations + 1) / (expected_citations + 1)
    ) as bounds on bounds.group_name = published.grouped_by
)

from query_table(wake.require_collection(collection_id, 'group_impact_rows'));
