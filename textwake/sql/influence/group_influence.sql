-- One row per group of documents, ranked by influence, with its citations beside. `members` names a
-- table, view or CTE with a `doc_id` column, and `group_column` is a column or expression on it.
-- `scores` (default `wake.influence`) names the scores to use, such as a copy of that view.
--
-- group_name: The group.
-- n_documents: Its documents that have a score.
-- mean: The mean of those scores.
-- estimate: The mean, shrunk towards the collection's.
-- lower_bound: The lower end of the 95% interval of `rank_groups`. Null below three documents.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- citations: The citations of its documents that have a score.
-- citation_percentile: The mean of their percentiles by citations. 50 is average.
-- is_above_average: True if its influence is above the average by more than chance gives the
--   luckiest of so many groups.
-- agreement: The same in every row: the rank correlation between the ranked groups' `estimate` and
--   their `citation_percentile`, shrunk likewise. Each group weighs by its documents.
-- agrees_with_citations: The same in every row: true if `agreement` is above 0 with 95% confidence.
--   If false, the ranking does not show who leads. Null if most documents' citations are unknown.
-- is_leader: True if it may be named as a leader: it `is_above_average` and, where there are
--   citations, it is two standard errors above average in those, and the ranking agrees with them.
-- total_lead: `n_documents` times the lead of `lower_bound` over the average, or 0. Order by it to
--   put a long record before a few strong documents.
create or replace macro wake.group_influence(
    members, group_column, scores := 'wake.influence', collection_id := '$collection'
) as table
with given_scores as materialized (
    select
        given.doc_id,
        coalesce(documents.parent_id, given.doc_id) as parent_id,
        given.score,
        given.citations,
        given.citation_percentile
    from query_table(scores) as given
    left join wake.stored_documents as documents on documents.doc_id = given.doc_id
    where given.score is not null
),

-- A text that is split into passages counts once, with their mean.
group_scores as materialized (
    select
        given_scores.parent_id,
        avg(given_scores.score) as score,
        max(given_scores.citations) as citations,
        max(given_scores.citation_percentile) as citation_percentile
    from given_scores
    group by given_scores.parent_id
),

group_members as (
    select distinct grouped_by, member_id
    from (select group_column as grouped_by, doc_id as member_id from query_table(members))
),

-- Documents in no group stay, since each group is compared with the whole collection.
scored_members as materialized (
    select
        given_scores.parent_id as doc_id,
        avg(given_scores.score) as score,
        group_scores.citations,
        group_scores.citation_percentile,
        group_members.grouped_by
    from given_scores
    join group_scores on group_scores.parent_id = given_scores.parent_id
    left join group_members on group_members.member_id = given_scores.doc_id
    group by all
),

whole as (
    select
        avg(group_scores.score) as mean_score,
        avg(group_scores.citation_percentile) as mean_percentile,
        stddev_pop(group_scores.citation_percentile) as percentile_spread,
        2 * count(group_scores.citation_percentile) > count(*) as has_citations
    from group_scores
),

group_citations as (
    select
        member.grouped_by,
        sum(member.citations)::bigint as citations,
        avg(member.citation_percentile) as percentile,
        count(member.citation_percentile) as n
    from scored_members as member
    group by member.grouped_by
),

compared as materialized (
    select
        ranked.*,
        cited.citations,
        cited.percentile as citation_percentile,
        cited.percentile - whole.mean_percentile as citation_lead,
        -- Five average documents are added, as in `rank_groups`.
        citation_lead * cited.n / (cited.n + 5) as shrunk_lead,
        citation_lead * sqrt(cited.n) > 2 * whole.percentile_spread as is_well_cited
    from wake.rank_groups(scored_members, grouped_by, score) as ranked
    join group_citations as cited on cited.grouped_by = ranked.group_name
    cross join whole
),

places as (
    select
        compared.n_documents as weight,
        wake.midrank(rank() over by_score, count(*) over by_score, count(*) over ()) as x,
        wake.midrank(rank() over by_citations, count(*) over by_citations, count(*) over ()) as y
    from compared
    where compared.rank is not null and compared.shrunk_lead is not null
    window
        by_score as (order by round(compared.estimate, 9)),
        by_citations as (order by round(compared.shrunk_lead, 9))
),

centered as (
    select
        places.weight,
        places.x - sum(places.weight * places.x) over () / sum(places.weight) over () as x,
        places.y - sum(places.weight * places.y) over () / sum(places.weight) over () as y
    from places
),

-- Groups weigh by their documents. Small groups agree merely because single documents do, and
-- would hide that the large ones, which readers compare, do not.
agreed as (
    select
        sum(centered.weight * centered.x * centered.y) / nullif(sqrt(
            sum(centered.weight * centered.x ^ 2) * sum(centered.weight * centered.y ^ 2)
        ), 0) as r,
        sum(centered.weight) ^ 2 / sum(centered.weight ^ 2) as n_effective,
        -- Among n unrelated pairs, a rank correlation has a standard error of 1 / sqrt(n - 1).
        coalesce(r * sqrt(greatest(n_effective - 1, 0)) > 1.96, false) as is_clear
    from centered
),

-- Among n groups, chance alone lifts one by about sqrt(2 ln n) standard errors; the bound allows 2.
luck as (
    select greatest(sqrt(2 * ln(greatest(count(compared.rank), 1))) - 2, 0) as standard_errors
    from compared
),

group_influence_rows as (
    select
        compared.* exclude (citation_lead, shrunk_lead, is_well_cited),
        coalesce(
            compared.lower_bound - whole.mean_score
                > luck.standard_errors * (compared.estimate - compared.lower_bound) / 2,
            false
        ) as is_above_average,
        case when whole.has_citations then agreed.r end as agreement,
        case when whole.has_citations then agreed.is_clear end as agrees_with_citations,
        is_above_average
            and (not whole.has_citations or (agreed.is_clear and compared.is_well_cited is true))
            as is_leader,
        compared.n_documents * greatest(compared.lower_bound - whole.mean_score, 0) as total_lead
    from compared
    cross join whole
    cross join agreed
    cross join luck
)

from query_table(wake.require_collection(collection_id, 'group_influence_rows'));
