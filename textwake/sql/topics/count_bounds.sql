-- Byar's 95% interval for a total that varies like a Poisson count of events of the size `unit`.
create or replace macro wake.count_bounds(total, unit) as {
    'lower': case when total > 0
        then total * greatest(1 - unit / (9 * total) - 1.96 / 3 * sqrt(unit / total), 0) ^ 3
        else 0
    end,
    'upper': (total + unit)
        * (1 - unit / (9 * (total + unit)) + 1.96 / 3 * sqrt(unit / (total + unit))) ^ 3
};
