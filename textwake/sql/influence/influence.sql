-- One row per scored document: how far later texts follow it. The macro takes `exclude_self`
-- (default false), which leaves out the followers that share an author with it; `k` (1 to 10,
-- default 10), how many sources of each document count; and `with_self_share` (default true),
-- without which it takes half the time.
--
-- score: `wording * sqrt(following + 0.1)`, scaled so that its contemporaries (its period, or
--   several small periods) have a mean of 1 and about the usual spread. Null if
--   `is_too_recent`.
-- percentile: The percentage of its period's documents that score lower, counting half of those
--   that score the same.
-- following: The credit from its followers in `lineage`, over the mean of its contemporaries.
-- wording: How early it was with words and word pairs that others then used, on the same scale.
-- n_followers: The later documents that have it among their sources.
-- self_share: The share of the credit from all its followers that comes from its own authors.
--   Null if it has no authors or no followers.
-- is_too_recent: True if too little came after it to judge it.
create or replace macro wake.influence(exclude_self := false, k := 10, with_self_share := true)
as table
-- Hashes join several times faster than names do.
with written as (
    select corpus.doc_no, hash(authorships.author_id) as person
    from wake.authorships as authorships
    join wake.stored_corpus as corpus on corpus.doc_id = authorships.doc_id
    where exclude_self or with_self_share
),

followed as (
    select links.source_no, count(*) as n, sum(links.credit) as credit
    from wake.stored_lineage as links
    where links.rank <= k
    group by links.source_no
),

self_links as (
    select distinct links.doc_no, links.source_no, links.credit, links.wording
    from wake.stored_lineage as links
    join written as follower on follower.doc_no = links.doc_no
    semi join written as source
        on source.doc_no = links.source_no and source.person = follower.person
    where links.rank <= k
),

self_followed as (
    select
        self_links.source_no,
        count(*) as n,
        sum(self_links.credit) as credit,
        sum(self_links.wording) as wording
    from self_links
    group by self_links.source_no
),

totals as (
    select
        stored.doc_no,
        stored.cohort,
        stored.is_too_recent,
        coalesce(followed.n, 0) - coalesce(exclude_self::integer * own.n, 0) as n,
        coalesce(followed.credit, 0) - coalesce(exclude_self::integer * own.credit, 0) as credit,
        stored.wording - coalesce(exclude_self::integer * own.wording, 0) as uptake,
        case when stored.doc_no in (select written.doc_no from written)
            then coalesce(own.credit, 0) / nullif(followed.credit, 0)
        end as self_share
    from wake.stored_influence as stored
    left join followed on followed.source_no = stored.doc_no
    left join self_followed as own on own.source_no = stored.doc_no
),

-- The last digits of a sum depend on the order of adding. Rounding keeps zeros and ties exact.
rounded as (
    select totals.* replace (
        greatest(round(totals.credit, 9), 0) as credit,
        greatest(round(totals.uptake, 5), 0) as uptake
    )
    from totals
),

means as (
    select rounded.cohort, avg(rounded.credit) as credit, avg(rounded.uptake) as uptake
    from rounded
    group by rounded.cohort
),

parts as (
    select
        rounded.*,
        coalesce(rounded.credit / nullif(means.credit, 0), 0) as following,
        coalesce(rounded.uptake / nullif(means.uptake, 0), 0) as wording,
        wording * sqrt(following + 0.1) as raw
    from rounded
    left join means on means.cohort = rounded.cohort and not rounded.is_too_recent
),

spreads as (
    select
        parts.cohort,
        count(*) as size,
        nullif(avg(parts.raw), 0) as mean,
        var_pop(parts.raw) / mean ^ 2 as variance,
        sum(size * variance) over ()
            / sum(size) filter (where variance is not null) over () as usual
    from parts
    group by parts.cohort
),

-- Recent documents rest on few followers and so differ more by chance: left alone, they would
-- crowd the top. A power evens the spread out. It goes two thirds of the way, since the scores are
-- skewed and the whole way favors the old. A small cohort's own spread is trusted less.
evened as (
    select
        parts.*,
        (parts.raw / spreads.mean) ^ cbrt(coalesce(spreads.usual * (spreads.size + 30)
            / nullif(spreads.size * spreads.variance + 30 * spreads.usual, 0), 1)) as even
    from parts
    join spreads on spreads.cohort = parts.cohort
),

expected as (select evened.cohort, avg(evened.even) as even from evened group by evened.cohort),

scored as (
    select
        evened.*,
        corpus.doc_id,
        round(coalesce(evened.even / expected.even, 0), 9) as score,
        50 + 100 * wake.midrank(rank() over by_score, count(*) over by_score, count(*) over period)
            as percentile
    from evened
    join expected on expected.cohort = evened.cohort
    join wake.stored_corpus as corpus on corpus.doc_no = evened.doc_no
    window period as (partition by corpus.period_no), by_score as (period order by score)
)

select
    documents.doc_id,
    documents.title,
    documents.year,
    documents.period,
    case when not scored.is_too_recent then scored.score end as score,
    case when not scored.is_too_recent then scored.percentile end as percentile,
    case when not scored.is_too_recent then scored.following end as following,
    case when not scored.is_too_recent then scored.wording end as wording,
    scored.n as n_followers,
    round(scored.self_share, 9) as self_share,
    scored.is_too_recent
from scored
join wake.documents as documents on documents.doc_id = scored.doc_id
where (
    select case
        when not wake.require_stage('influence') then false
        when k is null or k not between 1 and 10 or k <> round(k)
            then error('k must be a whole number from 1 to 10, the sources that are stored')
        when exclude_self is null or exclude_self::integer not in (0, 1)
            then error('exclude_self must be true or false')
        else true
    end
);

create or replace view wake.influence as
select
    doc_id, title, year, period, score, percentile, following, wording, n_followers, self_share,
    is_too_recent
from wake.influence();
