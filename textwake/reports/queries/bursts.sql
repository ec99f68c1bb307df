select
    bursts.term, bursts.start_period, bursts.end_period, bursts.is_ongoing, bursts.strength,
    bursts.n_documents, bursts.share, bursts.share_outside, bursts.cluster_id,
    earliest.title as first_document
from (
    -- At most six that start together, or the first and last years would take every place.
    select * from wake.bursts
    qualify row_number() over (partition by start_period order by burst_id) <= 6
) as bursts
left join wake.burst_documents as earliest
    on earliest.burst_id = bursts.burst_id and earliest.rank = 1
qualify row_number() over (order by bursts.burst_id) <= 30
order by bursts.start_period, bursts.end_period, bursts.burst_id
