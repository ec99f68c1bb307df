-- One row per model, topic and period.
-- n_documents: The period's documents on the topic, each counted by its weight.
-- share: Their part of the period's documents; null if it has none.
-- density: The paper's prevalence: a ToT topic's Beta density, averaged over the period. It is 1
--   throughout for a topic spread evenly over time, and grows with the collection as `share` does
--   not. Null for TIOT.
create or replace view wake.topic_prevalence as
select
    stored.model,
    stored.topic_id,
    periods.period,
    stored.n_documents,
    stored.n_documents
        / nullif(sum(stored.n_documents) over (partition by stored.model, stored.period_no), 0)
        as share,
    stored.density
from wake.stored_topic_periods as stored
join wake.stored_periods as periods on periods.period_no = stored.period_no
where wake.require_stage('topics');
