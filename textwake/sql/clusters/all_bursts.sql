-- One row per Kleinberg burst of a word or pair, up to the 3,000 strongest, topical or not.
-- burst_id: The burst's number. Those in `bursts` come first.
-- term: A word, or two that stand side by side, case-folded.
-- start_period: The burst's first period.
-- end_period: Its last period.
-- is_ongoing: True if it lasts to the collection's last complete period.
-- strength: Kleinberg's weight: the log of how much likelier a burst makes the term's counts.
-- n_documents: The documents that use the term during the burst.
-- share: Their share of all documents of those periods.
-- share_outside: The share of the documents of all other periods that use the term.
-- cluster_id: The cluster that has the most of the burst's documents; null if that is hidden.
-- left_out: Null, or why it is not in `bursts`: `not topical` for style, boilerplate and
--   scanning errors; `repeat` if another form of the word, or a pair with it, says the same; `hidden` if you
--   hid its topic.
create or replace view wake.all_bursts as
with periods as (
    select
        periods.period_no,
        periods.period,
        sum(periods.n_documents) over (order by periods.period_no) as n_until,
        n_until - periods.n_documents as n_before,
        sum(periods.n_documents) over () as n_all,
        periods.period_no >= max(periods.period_no) filter (where periods.is_complete) over ()
            as is_last
    from wake.periods as periods
),

all_bursts_rows as (
    select
        bursts.burst_id,
        bursts.term,
        starts.period as start_period,
        ends.period as end_period,
        ends.is_last as is_ongoing,
        bursts.strength,
        bursts.n_documents,
        bursts.n_documents / (ends.n_until - starts.n_before) as share,
        bursts.n_outside / nullif(ends.n_all - ends.n_until + starts.n_before, 0) as share_outside,
        curated.cluster_id,
        coalesce(bursts.left_out, case when curated.cluster_id is null then 'hidden' end) as left_out
    from wake.stored_bursts as bursts
    join wake.step_curated_bursts as curated on curated.burst_id = bursts.burst_id
    join periods as starts on starts.period_no = bursts.start_no
    join periods as ends on ends.period_no = bursts.end_no
    order by bursts.burst_id
)

from wake.step_guarded('all_bursts_rows', wake.require_stage('clusters'));
