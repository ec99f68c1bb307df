-- One row per TIOT topic and year in which citations were observed. The rates are null where no
-- document of the topic was. The intervals are 95%, and take documents as the units of evidence.
-- label: The topic's short name.
-- year: The year in which the citations were made.
-- n_documents: The topic's documents observed in that year, each counted by its weight.
-- rate: The paper's lambda: their mean citations in that year, weighted by their tokens in the topic.
-- rate_lower: The lower end of its interval.
-- rate_upper: The upper end.
-- citations: Their citations, each document's shared among its topics by weight.
-- expected_citations: What documents of the same ages earned in that year, shared likewise.
-- normalized_rate: `citations / expected_citations`: 1 is average, and years can be compared.
-- normalized_lower: The lower end of its interval.
-- normalized_upper: The upper end.
-- is_complete: False for a last year that is evidently covered only in part. Its `rate` is too low,
--   but its `normalized_rate` holds.
-- basis: The citations that were used: `source` or `collection`, as in `citations_by_year`.
create or replace view wake.topic_impact as
with run as (
    select
        (runs.parameters ->> 'gamma1')::double as gamma1,
        (runs.parameters ->> 'gamma2')::double as gamma2,
        runs.details ->> 'citation_basis' as basis,
        (runs.details ->> 'partial_year')::integer as partial_year
    from wake.stored_runs as runs
    where runs.stage = 'topics'
),

years as (
    select distinct yearly.year from wake.stored_topic_citations as yearly
),

bounded as (
    select
        stored.*,
        wake.count_bounds(stored.token_citations, stored.token_unit) as token_bounds,
        wake.count_bounds(stored.citations, stored.unit) as bounds
    from wake.step_topic_years as stored
),

topic_impact_rows as (
    select
        topics.topic_id,
        topics.label,
        years.year,
        coalesce(sums.n_documents, 0) as n_documents,
        (sums.token_citations + run.gamma1) / (sums.tokens + run.gamma2) as rate,
        (sums.token_bounds.lower + run.gamma1) / (sums.tokens + run.gamma2) as rate_lower,
        (sums.token_bounds.upper + run.gamma1) / (sums.tokens + run.gamma2) as rate_upper,
        sums.citations,
        sums.expected as expected_citations,
        sums.citations / nullif(sums.expected, 0) as normalized_rate,
        sums.bounds.lower / nullif(sums.expected, 0) as normalized_lower,
        sums.bounds.upper / nullif(sums.expected, 0) as normalized_upper,
        years.year is distinct from run.partial_year as is_complete,
        run.basis
    from wake.step_curated_topics as topics
    cross join years
    cross join run
    left join bounded as sums on sums.topic_id = topics.topic_id and sums.year = years.year
    where topics.model = 'tiot' and topics.part_id = topics.topic_id
)

from wake.step_guarded('topic_impact_rows', wake.require_tiot());
