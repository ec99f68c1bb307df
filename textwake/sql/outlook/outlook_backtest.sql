-- One row: whether there is an `outlook`, and how its method did when fitted three years earlier on
-- what was known then. Correlations are by rank within years, averaged over the documents.
-- is_given: True if `correlation` is above both `baseline_correlation` and two standard errors.
-- reason: Why there is no outlook; null if there is one.
-- until_year: The last year that the backtest's fit saw.
-- n_documents: The documents of that year and the one before, on which it was tested.
-- correlation: Between its forecast and their citations after `until_year`.
-- baseline_correlation: The same for their citations so far.
-- later_correlation: In a database made with `--until`, the correlation of the forecast for its
--   last two years with the citations that came afterwards. Otherwise null.
-- later_baseline_correlation: The same for their citations so far.
create or replace view wake.outlook_backtest as
with outcomes as (
    select stored.doc_id, stored.is_backtest, sum(yearly.citations) as later
    from wake.stored_outlook as stored
    join wake.citations_by_year as yearly on yearly.doc_id = stored.doc_id
    where stored.is_backtest and yearly.year > stored.until_year
    group by stored.doc_id, stored.is_backtest
    union all
    select later.doc_id, false, later.citations
    from wake.stored_later_citations as later
),

ranked as (
    select
        stored.is_backtest,
        stored.until_year,
        documents.year,
        -- The lowest and highest rank of equal values, added, order them as their mean rank does.
        rank() over by_forecast + count(*) over by_forecast as forecast,
        rank() over by_citations + count(*) over by_citations as so_far,
        rank() over by_later + count(*) over by_later as later
    from wake.stored_outlook as stored
    join outcomes on outcomes.doc_id = stored.doc_id and outcomes.is_backtest = stored.is_backtest
    join wake.stored_documents as documents on documents.doc_id = stored.doc_id
    window
        by_forecast as (partition by stored.is_backtest, documents.year order by stored.forecast),
        by_citations as (partition by stored.is_backtest, documents.year order by stored.citations),
        by_later as (partition by stored.is_backtest, documents.year order by outcomes.later)
),

years as (
    select
        ranked.is_backtest,
        ranked.until_year,
        count(*) as n,
        -- A measure that is the same for all tells nothing.
        case when var_pop(ranked.forecast) * var_pop(ranked.later) > 0
            then corr(ranked.forecast, ranked.later) else 0 end as correlation,
        case when var_pop(ranked.so_far) * var_pop(ranked.later) > 0
            then corr(ranked.so_far, ranked.later) else 0 end as baseline
    from ranked
    group by ranked.is_backtest, ranked.until_year, ranked.year
),

tests as (
    select
        years.is_backtest,
        years.until_year,
        sum(years.n)::bigint as n,
        sum(years.n * years.correlation) / sum(years.n) as correlation,
        sum(years.n * years.baseline) / sum(years.n) as baseline
    from years
    group by years.is_backtest, years.until_year
),

judged as (
    select
        coalesce(runs.details ->> 'reason', case
            when coalesce(past.correlation <= 2 / sqrt(past.n), true)
                then 'Tested on this collection''s past, the outlook did no better than chance.'
            when past.correlation <= past.baseline
                then 'Tested on this collection''s past, the outlook did no better than citations so far.'
        end) as reason,
        past.until_year,
        past.n as n_documents,
        past.correlation,
        past.baseline as baseline_correlation,
        later.correlation as later_correlation,
        later.baseline as later_baseline_correlation
    from wake.stored_runs as runs
    left join tests as past on past.is_backtest
    left join tests as later on not later.is_backtest
    where runs.stage = 'outlook'
),

outlook_backtest_rows as (
    select judged.reason is null as is_given, judged.*
    from judged
)

from wake.step_guarded('outlook_backtest_rows', wake.require_stage('outlook'));
