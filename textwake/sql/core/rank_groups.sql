-- One row per group, ranked by a lower bound on its mean. `members` names a table, view or CTE
-- with a `doc_id` column; `group_column` and `value_column` are columns or expressions on it.
-- Rows with a null group count towards the collection only. Raising a value never lowers its
-- group's bound, and one lucky document cannot lift it.
--
-- group_name: The group.
-- n_documents: Its documents that have a value.
-- mean: Their plain mean.
-- estimate: The mean, shrunk towards that of the other documents.
-- lower_bound: Two standard errors below the estimate, with the best value counted as the second
--   best. Null below three documents, or with fewer than two documents outside the group.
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
collection as (
    select count(*) as n, sum(once.x) as total, sum(once.x * once.x) as squares
    from (select avg(memberships.x) as x from memberships group by memberships.member_id) as once
),

shared as (
    select
        memberships.*,
        avg(memberships.x) over (partition by memberships.member_id) as counted_x
    from memberships
),

grouped as (
    select
        shared.grouped_by,
        count(*) as n,
        sum(shared.x) as total,
        max(shared.x, 2) as best,
        sum(shared.counted_x) as counted_total,
        sum(shared.counted_x * shared.counted_x) as counted_squares
    from shared
    where shared.grouped_by is not null
    group by all
),

-- Each group's prior comes from the documents outside it, and its weight is fixed. Were either
-- fitted to the group's own values, a better document could widen the interval and lower the bound.
priors as (
    select
        grouped.*,
        case when collection.n - grouped.n >= 2 then collection.n - grouped.n end as n_others,
        (collection.total - grouped.counted_total) / n_others as prior_mean,
        (collection.squares - grouped.counted_squares - n_others * prior_mean * prior_mean)
            / (n_others - 1) as spread
    from grouped cross join collection
),

posteriors as (
    select
        priors.*,
        priors.n + prior_weight as weight,
        (priors.total + prior_weight * priors.prior_mean) / weight as shrunk,
        case when priors.n >= 3 and priors.spread is not null
            then 2 * sqrt(greatest(priors.spread, 0) / weight)
        end as margin,
        shrunk - (priors.best[1] - priors.best[2]) / weight - margin as low
    from priors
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
