-- A value's place among `n`, from -0.5 to 0.5, with ties averaged. It takes the value's `rank()`,
-- and the number of values up to and including its equals.
create or replace macro wake.midrank(lowest_rank, highest_rank, n) as
(lowest_rank + highest_rank - 1) / (2 * n) - 0.5;
