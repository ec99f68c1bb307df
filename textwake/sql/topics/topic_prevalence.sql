-- One row per model, topic and period.
-- n_documents: The period's documents on the topic, each counted by its weight.
-- share: Their part of the period's documents; null if it has none.
-- density: The paper's prevalence: a ToT topic's Beta density, averaged over the period. It is 1
--   throughout for a topic spread evenly over time, and grows with the collection as `share` does
--   not. Null for TIOT, and for a topic that you defined.
create or replace view wake.topic_prevalence as
with counts as (
    select weights.model, weights.topic_id, corpus.period_no, round(fsum(weights.weight), 9) as n
    from wake.step_topic_weights as weights
    join wake.stored_corpus as corpus on corpus.doc_no = weights.doc_no
    group by all
),

-- Merged topics mix their parts' densities by size.
densities as (
    select
        curated.model,
        curated.topic_id,
        stored.period_no,
        weighted_avg(stored.density, fitted.n_documents + 1e-9) as density
    from wake.stored_topic_periods as stored
    join wake.stored_topics as fitted using (model, topic_id)
    join wake.step_curated_topics as curated
        on curated.model = stored.model and curated.part_id = stored.topic_id
    where curated.topic_id is not null
    group by all
),

topics as (
    select counts.model, counts.topic_id from counts
    union
    select densities.model, densities.topic_id from densities
),

topic_prevalence_rows as (
    select
        topics.model,
        topics.topic_id,
        periods.period,
        coalesce(counts.n, 0) as n_documents,
        coalesce(counts.n, 0) / sum(counts.n) over (partition by topics.model, periods.period_no)
            as share,
        densities.density
    from topics
    cross join wake.stored_periods as periods
    left join counts using (model, topic_id, period_no)
    left join densities using (model, topic_id, period_no)
    order by topics.model desc, topics.topic_id, periods.period_no
)

from wake.step_guarded('topic_prevalence_rows', wake.require_stage('topics'));
