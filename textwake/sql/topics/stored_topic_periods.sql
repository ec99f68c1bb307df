-- One row per model, topic and period.
-- period_no: The period, as in `periods`.
-- density: The mean of a ToT topic's Beta density over the period.
create table if not exists wake.stored_topic_periods (
    model varchar not null,
    topic_id integer not null,
    period_no integer not null,
    density double
);
