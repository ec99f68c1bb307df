-- One row per author of a document that has an influence score, ranked by a lower bound.
-- The macro takes the same `exclude_self` as `influence`.
--
-- name: The author's name.
-- n_documents: Their documents that have a score.
-- mean: The mean of those scores.
-- estimate: The mean, shrunk towards the collection's.
-- lower_bound: The bound of `rank_groups`. Null below three documents, or with a `note`.
-- upper_bound: Two standard errors above the estimate.
-- rank: The place by lower bound, from 1.
-- note: Why this author cannot be ranked, if so.
create or replace macro wake.author_influence(exclude_self := false) as table
with written as (
    select documents.doc_id, authorships.author_id, documents.score
    from wake.influence(exclude_self := exclude_self, with_self_share := false) as documents
    left join wake.authorships as authorships on authorships.doc_id = documents.doc_id
),

bounded as (
    select
        ranked.* replace (
            case when unranked.note is null then ranked.lower_bound end as lower_bound,
            case when unranked.note is null then ranked.upper_bound end as upper_bound
        ),
        unranked.note
    from wake.rank_groups(written, author_id, score) as ranked
    left join wake.unranked_authors as unranked on unranked.author_id = ranked.group_name
)

select
    authors.author_id,
    authors.name,
    bounded.n_documents,
    bounded.mean,
    bounded.estimate,
    bounded.lower_bound,
    bounded.upper_bound,
    case when bounded.lower_bound is not null
        then rank() over (order by round(bounded.lower_bound, 9) desc nulls last)
    end as rank,
    bounded.note
from bounded
join wake.authors as authors on authors.author_id = bounded.group_name
where wake.require_stage('influence');

create or replace view wake.author_influence as
select author_id, name, n_documents, mean, estimate, lower_bound, upper_bound, rank, note
from wake.author_influence();
