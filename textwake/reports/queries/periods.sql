-- One period to a bar, or a round number of them where the bars would be too many or too thin.
with counted as (
    select *, count(*) over () as n_periods,
        least(45, greatest(12, sum(n_documents) over () // 15)) as most_bars,
        case unit
            when 'year' then year(start_date)
            when 'quarter' then 4 * year(start_date) + quarter(start_date) - 1
            when 'month' then 12 * year(start_date) + month(start_date) - 1
            else period_no
        end as in_calendar,
        case unit
            when 'year' then [1, 2, 5, 10, 20, 50]
            when 'month' then [1, 3, 6, 12, 24, 60]
            when 'day' then [1, 2, 7, 14, 28]
            else [1, 2, 4, 8, 20]
        end as sizes,
        coalesce(
            list_filter(sizes, lambda n: n_periods <= most_bars * n)[1], n_periods // most_bars + 1
        )::int as per_bar
    from wake.periods
)

select
    period, period_no, unit, in_calendar, is_complete, per_bar,
    min(period) over same_bar as first_period,
    max(period) over same_bar as last_period,
    bool_and(is_complete) over same_bar and count(*) over same_bar = per_bar as is_whole
from counted
window same_bar as (partition by in_calendar // per_bar)
order by period_no
