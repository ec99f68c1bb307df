-- One row per topic whose trend rests on a few documents or on one period, with a `note` that says
-- so. `claims` is from `step_trend_claims`, and `margins` from `step_trend_margins`.
create or replace macro wake.step_period_doubts(
    claims,
    margins,
    least_documents := 10 -- fewer may be strays: misdated, or in the topic for want of a better
) as table
with sides as (
    select
        given.*,
        sum(given.n) over own as own_n,
        sum(given.total) over own as own_total,
        sum(given.n) over whole - own_n as other_n,
        sum(given.total) over whole - own_total as other_total
    from query_table(claims) as given
    where given.is_made
    window
        whole as (partition by given.cluster_id, given.claim),
        own as (partition by given.cluster_id, given.claim, given.is_high)
),

-- Each period is left out in turn.
remainders as (
    select
        sides.*,
        sides.total = sides.own_total as is_alone,
        case when is_alone then sides.n_beside else sides.own_n - sides.n end as rest_n,
        case when is_alone then sides.total_beside else sides.own_total - sides.total end
            as rest_total
    from sides
),

shares as (
    select
        remainders.*,
        wake.step_wilson(remainders.rest_n, remainders.rest_total, margin.single_z) as rest,
        wake.step_wilson(remainders.other_n, remainders.other_total, margin.single_z) as other
    from remainders
    join query_table(margins) as margin on margin.cluster_id = remainders.cluster_id
),

doubts as (
    select
        shares.cluster_id,
        shares.period_no,
        case when shares.is_high
            then wake.step_times_higher(shares.rest, shares.other)
            else wake.step_times_higher(shares.other, shares.rest)
        end as ratio,
        shares.is_high and shares.own_n < least_documents as is_few,
        case
            when is_few then format('It rests on only {} documents.', shares.own_n::integer)
            when shares.rest_total > 0 and ratio < wake.step_least_change()
                then format('It rests on one period: without {} it is not shown.', shares.period)
        end as note,
        abs(shares.rest.share - shares.other.share) as gap
    from shares
)

select
    doubts.cluster_id,
    arg_min(doubts.note, (not doubts.is_few, doubts.gap, doubts.period_no)) as note
from doubts
where doubts.note is not null
group by doubts.cluster_id;
