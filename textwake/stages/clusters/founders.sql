-- Each member of a cluster gives 1 to the closest earlier member among its neighbors, 1/2 to the
-- next, and so on. The founders are the members from about the birth that get the most.
insert into wake.stored_founders by name
with followers as (
    -- Most members have no candidate among their neighbors, and need not be ranked at all.
    select distinct neighbors.doc_no
    from wake.stored_neighbors as neighbors
    join textwake_members as candidate on candidate.doc_no = neighbors.neighbor_no
    where neighbors.space = 'tfidf' and candidate.is_candidate
),

votes as (
    select
        source.cluster_id,
        source.doc_no,
        source.is_candidate,
        row_number() over (partition by follower.doc_no order by neighbors.rank) as place
    from wake.stored_neighbors as neighbors
    semi join followers on followers.doc_no = neighbors.doc_no
    join textwake_members as follower on follower.doc_no = neighbors.doc_no
    join textwake_members as source on source.doc_no = neighbors.neighbor_no
    where neighbors.space = 'tfidf'
        and source.cluster_id = follower.cluster_id
        and source.doc_no < follower.n_earlier
),

totals as (
    select
        votes.cluster_id,
        votes.doc_no,
        count(*) as n_followers,
        -- Decimals add up alike in any order, and so on any number of threads.
        sum((1 / votes.place)::decimal(12, 9))::double as score
    from votes
    where votes.is_candidate
    group by votes.cluster_id, votes.doc_no
)

select
    totals.cluster_id,
    totals.doc_no,
    totals.n_followers,
    totals.score,
    row_number() over (ranked order by totals.score desc, totals.doc_no) as rank
from totals
window ranked as (partition by totals.cluster_id)
qualify rank <= 10 and totals.score >= 0.1 * max(totals.score) over ranked;
