-- One row per analyzed document, with the parts of its score before they are combined. It takes
-- the options of `influence`.
-- cohort: The documents that it is compared with: its period, or several small ones.
-- n_tokens: The length of its title and text, in terms.
create or replace macro wake.step_influence_parts(
    exclude_self := true,
    k := 10,
    with_self_share := true,
    most_momentum := 1.25 -- or those who follow a pioneer would outrank the pioneer
) as table
with all_links as not materialized (
    select links.doc_no, links.source_no, links.credit, links.uptake
    from wake.stored_lineage as links
    where links.rank <= k
),

own_links as materialized (
    select * from wake.step_self_links(all_links) where exclude_self or with_self_share
),

-- Taking the few links that do not count from the totals is quicker than finding all that do.
signed_links as not materialized (
    select all_links.doc_no, all_links.source_no, all_links.credit, 1 as sign from all_links
    union all
    select own_links.doc_no, own_links.source_no, own_links.credit, -1 from own_links
    where exclude_self
),

followed as (
    select
        links.source_no,
        sum(links.sign)::bigint as n_followers,
        sum(links.sign * links.credit) as credit,
        sum(links.credit) filter (where links.sign > 0) as all_credit
    from signed_links as links
    group by links.source_no
),

self_followed as (
    select own_links.source_no, sum(own_links.credit) as credit, sum(own_links.uptake) as uptake
    from own_links
    group by own_links.source_no
),

-- Only the farther five sources count, so that to follow one or two texts closely is no repetition.
repeated as (
    select links.doc_no, round(sum(links.similarity) / 5, 6) as closeness
    from wake.stored_lineage as links
    where links.rank > 5
    group by links.doc_no
),

-- The last digits of a sum depend on the order of adding. Rounding keeps zeros and ties exact.
totals as materialized (
    select
        stored.* exclude (uptake),
        coalesce(followed.n_followers, 0) as n_followers,
        greatest(round(followed.credit, 9), 0) as credit,
        greatest(round(stored.uptake - coalesce(case when exclude_self then own.uptake end, 0), 5), 0)
            as counted_uptake,
        round(coalesce(own.credit, 0) / nullif(followed.all_credit, 0), 9) as self_share,
        coalesce(repeated.closeness, 0) as closeness
    from wake.stored_influence as stored
    left join repeated on repeated.doc_no = stored.doc_no
    left join followed on followed.source_no = stored.doc_no
    left join self_followed as own on own.source_no = stored.doc_no
),

means as (
    select
        totals.cohort,
        avg(totals.credit) as credit,
        avg(totals.counted_uptake) as uptake,
        median(totals.closeness) filter (where totals.closeness > 0) as closeness
    from totals
    where totals.unscored is null
    group by totals.cohort
),

relative_totals as materialized (
    select
        totals.*,
        case when totals.unscored is null
            then coalesce(totals.credit / nullif(means.credit, 0), 0)
        end as following,
        case when totals.unscored is null
            then coalesce(totals.counted_uptake / nullif(means.uptake, 0), 0)
        end as wording,
        case when totals.unscored is null
            then coalesce(totals.closeness / means.closeness, 0)
        end as repetition
    from totals
    left join means on means.cohort = totals.cohort
),

-- One average source is added to each document's, so that a document with none has 1.
drawn_on as (
    select
        links.doc_no,
        (sum(links.sign * source.wording) + 1) / (sum(links.sign) + 1) as wording
    from signed_links as links
    join relative_totals as source on source.doc_no = links.source_no
    where source.wording is not null
    group by links.doc_no
)

select
    parts.doc_no,
    parts.cohort,
    parts.n_tokens,
    parts.following,
    parts.wording,
    case when parts.unscored is null
        then least(greatest(round(coalesce(drawn_on.wording, 1), 9), 1 / most_momentum), most_momentum)
    end as momentum,
    parts.n_followers,
    parts.self_share,
    parts.is_too_recent,
    parts.unscored,
    parts.repetition
from relative_totals as parts
left join drawn_on on drawn_on.doc_no = parts.doc_no
where (
    select case
        when k is null or k not between 1 and 10 or k <> round(k)
            then error('k must be a whole number from 1 to 10, the sources that are stored')
        when exclude_self is null or exclude_self::integer not in (0, 1)
            then error('exclude_self must be true or false')
        else true
    end
);
