-- One row per TIOT topic and year that has both new documents and observed citations: the points of
-- the paper's Figures 2 and 3.
-- label: The topic's short name.
-- year: The year of the documents, for prevalence, and of the citations, for impact.
-- density: The paper's prevalence: the Beta density of the paired ToT topic, averaged over the year.
-- share: The TIOT topic's part of the year's documents.
-- rate: The paper's impact, as in `topic_impact`.
-- normalized_rate: As in `topic_impact`.
create or replace view wake.prevalence_impact as
with yearly as (
    select
        stored.model,
        stored.topic_id,
        year(periods.start_date + (periods.end_date - periods.start_date)::integer // 2) as year,
        sum(stored.n_documents) as n_documents,
        avg(stored.density) as density
    from wake.topic_prevalence as stored
    join wake.stored_periods as periods on periods.period = stored.period
    group by all
),

shares as (
    select
        yearly.topic_id,
        yearly.year,
        yearly.n_documents / nullif(sum(yearly.n_documents) over (partition by yearly.year), 0)
            as share
    from yearly
    where yearly.model = 'tiot'
),

prevalence_impact_rows as (
    select
        impact.topic_id,
        impact.label,
        impact.year,
        tot.density,
        shares.share,
        impact.rate,
        impact.normalized_rate
    from wake.topic_impact as impact
    join wake.step_curated_topics as topics on topics.model = 'tiot' and topics.part_id = impact.topic_id
    join shares on shares.topic_id = impact.topic_id and shares.year = impact.year
    join yearly as tot
        on tot.model = 'tot' and tot.topic_id = topics.tot_topic_id and tot.year = impact.year
    where shares.share is not null
)

from wake.step_guarded('prevalence_impact_rows', wake.require_tiot());
