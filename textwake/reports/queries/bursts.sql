select
    bursts.term, bursts.start_period, bursts.end_period, bursts.is_ongoing, bursts.strength,
    bursts.n_documents, bursts.share, bursts.share_outside, bursts.cluster_id,
    earliest.title as first_document
from (
    -- At most seven from each sixth of the time, or one era would take every place.
    select bursts.*
    from wake.bursts as bursts
    join (select period, ntile(6) over (order by period_no) as era from wake.periods) as eras
        on eras.period = bursts.start_period
    qualify row_number() over (partition by eras.era order by bursts.burst_id) <= 7
) as bursts
left join wake.burst_documents as earliest
    on earliest.burst_id = bursts.burst_id and earliest.rank = 1
qualify row_number() over (order by bursts.burst_id) <= 30
order by bursts.start_period, bursts.end_period, bursts.burst_id
