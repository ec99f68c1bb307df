-- The least ratio of two shares that counts as a trend. Less is of no interest, however certain.
create or replace macro wake.step_least_change() as 1.25;
