-- One row per model, topic and period.
-- period_no: The period, as in `periods`.
-- n_documents: The sum of the topic's weights over the period's documents.
-- density: The mean of a ToT topic's Beta density over the period.
create table if not exists wake.stored_topic_periods (
    model varchar not null,
    topic_id integer not null,
    period_no integer not null,
    n_documents double not null,
    density double
);
