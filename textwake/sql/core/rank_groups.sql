-- One row per group, ranked by a lower bound on its mean. `members` names a table, view or CTE
-- with a `doc_id` column; `group_column` and `value_column` are columns or expressions on it.
-- Rows with a null group count towards the collection only. Raising a value never lowers its
-- group's bound, and one lucky document cannot put a group on top.
--
-- group_name: The group.
-- n_documents: Its documents that have a value.
-- mean: Their plain mean.
-- estimate: The mean, shrunk towards the collection's.
-- lower_bound: Two standard errors below the estimate, with the best value counted as the second
--   best. Null below three documents, or with fewer than three documents outside the group.
-- upper_bound: Two standard errors above the estimate.
-- rank: The place by lower bound, from 1.
create or replace macro wake.rank_groups(members, group_column, value_column, prior_weight := 5)
as table
with memberships as (
    select group_column as grouped_by, doc_id as member_id, avg((value_column)::double) as x
    from query_table(members)
    where isfinite((value_column)::double)
    group by all
),

-- A document in several groups counts once in the collection.
documents as (
    select memberships.member_id, avg(memberships.x) as x from memberships group by all
),

ranked as (
    select
        documents.*,
        row_number() over (order by documents.x desc, documents.member_id) as place,
        count(*) over worse as n_worse,
        sum(documents.x) over worse as total_worse,
        sum(documents.x * documents.x) over worse as squares_worse
    from documents
    window worse as (
        order by documents.x, documents.member_id desc
        rows between unbounded preceding and 1 preceding
    )
),

-- The collection's mean, with its best value counted as the second best.
prior as (
    select (sum(ranked.x) filter (where ranked.place > 1)
        + sum(ranked.x) filter (where ranked.place = 2)) / count(*) as mean
    from ranked
),

placed as (
    select
        memberships.grouped_by,
        memberships.x,
        ranked.x as counted_x,
        ranked.place = row_number() over (partition by memberships.grouped_by order by ranked.place)
            as beats_all_outsiders
    from memberships
    join ranked on ranked.member_id = memberships.member_id
    where memberships.grouped_by is not null
),

grouped as (
    select
        placed.grouped_by,
        count(*) as n,
        sum(placed.x) as total,
        max(placed.x, 2) as best,
        count(*) filter (where placed.beats_all_outsiders) as n_ahead,
        sum(placed.counted_x * (not placed.beats_all_outsiders)::integer) as total_behind,
        sum(placed.counted_x ^ 2 * (not placed.beats_all_outsiders)::integer) as squares_behind
    from placed
    group by all
),

-- The variance comes from the documents outside the group, less their best, and the prior's weight
-- is fixed. Were either fitted to the group's own values, a better document could widen the
-- interval and so lower the bound.
outsiders as (
    select
        grouped.*,
        best_outsider.n_worse - (grouped.n - grouped.n_ahead) as n_others,
        best_outsider.total_worse - grouped.total_behind as total_others,
        case when n_others >= 2 then greatest(
            best_outsider.squares_worse - grouped.squares_behind - total_others ^ 2 / n_others, 0
        ) / (n_others - 1) end as variance
    from grouped
    left join ranked as best_outsider on best_outsider.place = grouped.n_ahead + 1
),

posteriors as (
    select
        outsiders.*,
        outsiders.n + prior_weight as weight,
        (outsiders.total + prior_weight * prior.mean) / weight as shrunk,
        case when outsiders.n >= 3 then 2 * sqrt(outsiders.variance / weight) end as margin,
        shrunk - (outsiders.best[1] - outsiders.best[2]) / weight - margin as low
    from outsiders cross join prior
)

select
    posteriors.grouped_by as group_name,
    posteriors.n as n_documents,
    posteriors.total / posteriors.n as mean,
    posteriors.shrunk as estimate,
    posteriors.low as lower_bound,
    posteriors.shrunk + posteriors.margin as upper_bound,
    case when posteriors.low is not null
        then rank() over (order by round(posteriors.low, 9) desc nulls last)
    end as rank
from posteriors;
