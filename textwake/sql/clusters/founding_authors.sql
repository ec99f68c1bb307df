-- One row per cluster and author of one of its `founders`.
-- rank: 1 for the highest score. Of equal scores, the name printed earlier comes first.
-- name: The author's name.
-- n_documents: The author's founding documents in this cluster.
-- score: The sum of their scores.
create or replace view wake.founding_authors as
with credits as (
    select
        founders.cluster_id,
        authorships.author_id,
        founders.score,
        min(authorships.position) as position
    from wake.founders as founders
    join wake.authorships as authorships on authorships.doc_id = founders.doc_id
    group by founders.cluster_id, authorships.author_id, founders.doc_id, founders.score
),

totals as (
    select
        credits.cluster_id,
        credits.author_id,
        count(*) as n_documents,
        round(sum(credits.score), 9) as score,
        min(credits.position) as position
    from credits
    group by credits.cluster_id, credits.author_id
)

select
    totals.cluster_id,
    row_number() over (
        partition by totals.cluster_id order by totals.score desc, totals.position, totals.author_id
    ) as rank,
    totals.author_id,
    authors.name,
    totals.n_documents,
    totals.score
from totals
join wake.authors as authors on authors.author_id = totals.author_id
order by totals.cluster_id, rank;
