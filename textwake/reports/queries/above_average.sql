-- Among n groups, chance alone lifts one by about sqrt(2 ln n) standard errors; the bound allows 2.
select
    *,
    lower_bound - average
        > greatest(sqrt(2 * ln(count(*) over ())) - 2, 0) * (upper_bound - estimate) / 2
        as is_above_average
from ranked
cross join (select avg(score) as average from scored)
where lower_bound is not null
