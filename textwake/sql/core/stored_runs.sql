-- One row per stage that has run.
-- stage: The stage.
-- parameters: The options that it ran with.
-- details: What it chose and measured.
-- inputs: The fingerprints of all that its results depend on.
-- seconds: How long it took.
-- finished_at: When it finished, in UTC.
create table if not exists wake.stored_runs (
    stage varchar primary key,
    parameters json not null,
    details json not null,
    inputs varchar[] not null,
    seconds double not null,
    finished_at timestamp not null
);
