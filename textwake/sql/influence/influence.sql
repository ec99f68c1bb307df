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
--   fifth by score and by citations. Where most citations are unknown, in the top 5% by score.
-- repetition: How close it is to a whole line of earlier texts, over what is usual among its
--   contemporaries. An instalment of a yearly form has about 2 or more.
create or replace macro wake.influence(
    exclude_self := true, k := 10, with_self_share := true, collection_id := '$collection'
) as table
with all_parts as materialized (
    select * from wake.step_influence_parts(exclude_self, k, with_self_share)
),

scores as materialized (from wake.step_influence_scores('all_parts')),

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

-- About as few documents pass the one test as pass both of the two.
standards as (
    select
        2 * count(cited.percentile) > count(*) as has_citations,
        case when has_citations
            then quantile_cont(scores.score, 0.8)
            else quantile_cont(scores.score, 0.95)
        end as high_score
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
