-- One row per author of a document that has an influence score, ranked by a lower bound.
-- The macro takes the same `exclude_self` as `influence`.
--
-- name: The author's name.
-- n_documents: Their documents that have a score.
-- mean: The mean of those scores.
-- estimate: The mean, shrunk towards the collection's.
-- lower_bound: The lower end of the 95% interval of `rank_groups`. Null below three documents, or
--   with a `note`.
-- upper_bound: The upper end.
-- rank: The place by lower bound, from 1.
-- note: Why this author cannot be ranked, if so.
-- citations: The citations of their documents that have a score.
-- citation_percentile: The mean of those documents' percentiles by citations. 50 is average.
-- is_leader: True if they may be named as a leader, as in `group_influence`.
-- total_lead: By how much their documents together surely exceed the average, as there.
create or replace macro wake.author_influence(
    exclude_self := true, collection_id := '$collection'
) as table
with document_scores as (
    select * from wake.influence(exclude_self := exclude_self, with_self_share := false)
),

-- Hashes compare several times faster than ids do.
bounded as (
    select
        ranked.* replace (
            case when unranked.note is null then ranked.lower_bound end as lower_bound,
            case when unranked.note is null then ranked.upper_bound end as upper_bound,
            unranked.note is null and ranked.is_leader as is_leader,
            case when unranked.note is null then ranked.total_lead else 0 end as total_lead
        ),
        unranked.note
    from wake.group_influence('wake.authorships', hash(author_id), scores := document_scores)
        as ranked
    left join wake.unranked_authors as unranked on hash(unranked.author_id) = ranked.group_name
),

author_influence_rows as (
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
        bounded.note,
        bounded.citations,
        bounded.citation_percentile,
        bounded.is_leader,
        bounded.total_lead
    from bounded
    join wake.authors as authors on hash(authors.author_id) = bounded.group_name
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'author_influence_rows'), wake.require_stage('influence')
);

create or replace view wake.author_influence as
select * from wake.author_influence();
