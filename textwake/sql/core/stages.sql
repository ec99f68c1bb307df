-- One row per stage that has run, with its parameters, and whether its results still hold.
-- stage: The stage.
-- is_current: False once something that the stage read has changed.
-- parameters: The options that it ran with. They hold for later runs until given again.
-- seed: Its random seed, if it uses one.
-- details: What it chose and measured.
-- seconds: How long it took.
-- finished_at: When it finished, in UTC.
create or replace view wake.stages as
select
    runs.stage,
    list_has_all(states.fingerprints, runs.inputs) as is_current,
    runs.parameters,
    (runs.parameters ->> 'seed')::bigint as seed,
    runs.details,
    runs.seconds,
    runs.finished_at
from wake.stored_runs as runs
cross join (select list(fingerprint) as fingerprints from wake.step_fingerprints) as states;
