-- One row per analyzed document: how far later texts by other people follow it. The macro takes
-- `exclude_self` (default true), which leaves out the links of `step_self_links`; `k` (1 to 10, default
-- 10), how many sources of each document count; and `with_self_share` (default true), which can
-- be turned off for speed where `exclude_self` is.
--
-- score: `wording * momentum * cbrt(following + 0.1)`, with no gain from unusual length, shrunk if
--   it has few followers or much `repetition`, and scaled so that its contemporaries have a mean
--   of 1. Null if `unscored`.
-- percentile: The percentage of its period's scores that are lower, counting half of the equal ones.
-- following: The credit from its followers in `lineage`, over the mean of its contemporaries.
-- wording: How early it was with words and word pairs that others then used, on the same scale.
-- n_followers: The later documents that have it among their sources, less those left out.
-- self_share: The share of the credit from all its followers that comes from its own authors.
--   Null if it has no authors or no followers.
-- is_too_recent: True if too little came after it to judge it.
-- momentum: The mean `wording` of its sources, kept from 0.8 to 1.25: whether its line of work was young.
-- unscored: Null, or why it has no score: `boilerplate`, `no terms`, `too recent` or
--   `no contemporaries`.
-- citations: Its citations, as in `document_impact`. They play no part in the score.
-- citation_percentile: Its percentile by citations within its year. Null if none of that year is cited.
-- is_leader: True if it may be named as a leader: it has at least three followers, and is in the top
--   fifth by score and by citations. Unknown citations pass only if most documents' are unknown.
-- repetition: How close it is to a whole line of earlier texts, over what is usual among its
--   contemporaries. An instalment of a yearly form has about 2 or more.
create or replace macro wake.influence(
    exclude_self := true, k := 10, with_self_share := true, collection_id := '$collection'
) as table
with all_parts as materialized (
    select * from wake.step_influence_parts(exclude_self, k, with_self_share)
),

-- The usual length is a little above that of the shorter texts, and no more than a long abstract's.
usual_lengths as (
    select all_parts.cohort, least(1.6 * quantile_cont(all_parts.n_tokens, 0.25), 150) as n_tokens
    from all_parts
    where all_parts.unscored is null
    group by all_parts.cohort
),

combined as materialized (
    select
        parts.doc_no,
        parts.cohort,
        parts.n_followers,
        parts.repetition,
        parts.wording * parts.momentum * cbrt(parts.following + 0.1) as x,
        greatest(parts.n_tokens / usual.n_tokens, 1) as times_usual
    from all_parts as parts
    join usual_lengths as usual on usual.cohort = parts.cohort
    where parts.unscored is null
),

-- The power of length by which longer texts gain here. Ten texts are the fewest that can show it.
length_gain as (
    select case when count(*) >= 10 and var_pop(combined.times_usual) > 1e-9
        then least(greatest(regr_slope(ln(combined.x), ln(combined.times_usual)), 0), 1.5)
        else 0
    end as power
    from combined
    where combined.times_usual > 1 and combined.x > 0
),

leveled as (
    select
        combined.* replace (combined.x / combined.times_usual ^ length_gain.power as x)
    from combined cross join length_gain
),

-- A lead over the average is believed as far as followers bear it out: each can add less than 1.
-- Those who follow one more instalment of a long line follow the line, so its lead falls away
-- steeply. Work in a busy field is often a quarter closer to its sources than is usual.
shrunk as materialized (
    select
        leveled.doc_no,
        leveled.cohort,
        coalesce(leveled.x / nullif(avg(leveled.x) over same_cohort, 0), 0) as ratio,
        greatest(ratio - 1, 0) as lead,
        lead * leveled.n_followers / (leveled.n_followers + lead + 2) as borne_out,
        ratio - lead + borne_out / greatest(leveled.repetition / 1.25, 1) ^ 3 as x
    from leveled
    window same_cohort as (partition by leveled.cohort)
),

spreads as (
    select
        shrunk.cohort,
        count(*) as size,
        var_pop(shrunk.x) / nullif(avg(shrunk.x), 0) ^ 2 as variance,
        sum(size * variance) over ()
            / sum(size) filter (where variance is not null) over () as usual,
        -- A small cohort's own variance is trusted less: it is mixed with 30 usual documents'.
        (size * variance + 30 * usual) / (size + 30) as trusted
    from shrunk
    group by shrunk.cohort
),

-- Recent documents differ more by chance: left alone, they would crowd the top. A power evens the
-- spread out. It goes two thirds of the way, since the whole way favors the old.
evened as (
    select
        shrunk.doc_no,
        shrunk.cohort,
        shrunk.x ^ cbrt(coalesce(spreads.usual / nullif(spreads.trusted, 0), 1)) as x
    from shrunk
    join spreads on spreads.cohort = shrunk.cohort
),

scores as materialized (
    select
        evened.doc_no,
        round(coalesce(evened.x / nullif(avg(evened.x) over same_cohort, 0), 0), 9) as score
    from evened
    window same_cohort as (partition by evened.cohort)
),

placed as (
    select
        scores.*,
        50 + 100 * wake.midrank(rank() over by_score, count(*) over by_score, count(*) over period)
            as percentile
    from scores
    join wake.stored_corpus as corpus on corpus.doc_no = scores.doc_no
    window period as (partition by corpus.period_no), by_score as (period order by scores.score)
),

cited as materialized (
    select
        corpus.doc_no,
        corpus.doc_id,
        -- A passage stands as its parent does, but the citations themselves are not repeated.
        case when impact.doc_id = corpus.doc_id then impact.citations end as citations,
        case when impact.expected_citations > 0 then impact.percentile end as percentile
    from wake.stored_corpus as corpus
    join wake.stored_documents as stored on stored.doc_id = corpus.doc_id
    join wake.document_impact as impact on impact.doc_id = coalesce(stored.parent_id, stored.doc_id)
),

standards as (
    select
        quantile_cont(scores.score, 0.8) as high_score,
        2 * count(cited.percentile) > count(*) as has_citations
    from scores
    join cited on cited.doc_no = scores.doc_no
),

influence_rows as (
    select
        documents.doc_id,
        documents.title,
        documents.year,
        documents.period,
        placed.score,
        placed.percentile,
        parts.following,
        parts.wording,
        parts.n_followers,
        case when (exclude_self or with_self_share)
            and documents.doc_id in (select names.doc_id from wake.stored_authorships as names)
            then parts.self_share
        end as self_share,
        parts.is_too_recent,
        parts.momentum,
        parts.unscored,
        cited.citations,
        cited.percentile as citation_percentile,
        coalesce(
            parts.n_followers >= 3
                and placed.score >= standards.high_score
                and coalesce(cited.percentile >= 80, not standards.has_citations),
            false
        ) as is_leader,
        parts.repetition
    from all_parts as parts
    join cited on cited.doc_no = parts.doc_no
    join wake.documents as documents on documents.doc_id = cited.doc_id
    left join placed on placed.doc_no = parts.doc_no
    cross join standards
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'influence_rows'), wake.require_stage('influence')
);

create or replace view wake.influence as
select * from wake.influence();
