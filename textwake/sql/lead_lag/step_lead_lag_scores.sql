-- One row per space, `k` of the list `ks`, and document that has neighbors. `documents` names a table
-- or CTE with rows of `stored_corpus`, and each is set against those of its period that are there.
-- k: The number of neighbors.
-- period_no: The document's period, as in `periods`.
-- k_earlier: As in `lead_lag`.
-- k_later: As in `lead_lag`.
-- raw: As in `lead_lag`.
-- score: As in `lead_lag`.
create or replace macro wake.step_lead_lag_scores(documents, ks) as table
-- Documents are numbered in order of period, so a neighbor's number says whether it is earlier.
with periods as (
    select corpus.period_no, min(corpus.doc_no) as first_no, max(corpus.doc_no) as last_no
    from wake.stored_corpus as corpus
    group by corpus.period_no
),

placed as materialized (
    select own.doc_no, periods.* from query_table(documents) as own join periods using (period_no)
),

counted as (
    select
        neighbors.space,
        sizes.k,
        own.doc_no,
        any_value(own.period_no) as period_no,
        sum((neighbors.neighbor_no < own.first_no)::integer)::bigint as k_earlier,
        sum((neighbors.neighbor_no > own.last_no)::integer)::bigint as k_later,
        k_later - k_earlier as raw
    from wake.stored_all_neighbors as neighbors
    join placed as own on own.doc_no = neighbors.doc_no
    join (select unnest(ks) as k) as sizes on neighbors.rank <= sizes.k
    -- The join says so too, but this lets the scan skip the other ranks.
    where neighbors.rank <= list_max(ks)
    group by neighbors.space, sizes.k, own.doc_no
)

select
    counted.*,
    case when count(*) over same_period > 1
        then (counted.raw - avg(counted.raw) over same_period) / counted.k
    end as score
from counted
window same_period as (partition by counted.space, counted.k, counted.period_no);
