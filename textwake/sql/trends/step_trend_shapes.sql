-- One row per topic of `spans`, from `step_trend_spans`, with the name of its course.
-- trend: As in `clusters`.
-- n_runs: The single runs of k-means that saw the topic.
-- n_agreeing: Those in which its course has the same name.
create or replace macro wake.step_trend_shapes(
    spans,
    least_turn := 1.5, -- a peak or dip is the pick of many spans, so it must be more than a trend
    great_peak := 2, -- a doubling to a peak matters more than the change from end to end
    unequal_ends := 3 -- a dip between ends so unequal is a detail of a rise or fall
) as table
with ratios as (
    select
        given.*,
        wake.step_times_higher(late, early) as rise,
        wake.step_times_higher(early, late) as fall,
        -- A peak is a rise of which half or more is given back.
        case
            when wake.step_times_higher(summit, after_high) >= wake.step_least_change()
                and 2 * after_high.share <= high.share + before_high.share
            then least(wake.step_times_higher(summit, before_high), wake.step_times_higher(summit, early))
        end as peak,
        case
            when trough.first_step > 1 and trough.last_step < late.last_step
                and greatest(early.share, late.share) < unequal_ends * least(early.share, late.share)
            then least(wake.step_times_higher(early, trough), wake.step_times_higher(late, trough))
        end as dip
    from query_table(spans) as given
),

shapes as (
    select
        ratios.*,
        case
            when ratios.peak >= great_peak then 'peaked'
            when ratios.dip >= least_turn then 'dipped'
            when ratios.rise >= wake.step_least_change() then 'rising'
            when ratios.fall >= wake.step_least_change() then 'fading'
            when ratios.peak >= least_turn then 'peaked'
            else 'steady'
        end as trend
    from ratios
)

select
    shapes.* exclude (run_no, rise, fall, peak, dip),
    count(*) over (partition by shapes.cluster_id) - 1 as n_runs,
    count(*) over (partition by shapes.cluster_id, shapes.trend) - 1 as n_agreeing
from shapes
qualify shapes.run_no = 0;
