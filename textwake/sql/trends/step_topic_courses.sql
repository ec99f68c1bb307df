-- One row per topic of `members`, which names rows like those of `step_cluster_members`, with its course
-- over time as `clusters` describes it. Each step reads those before it by name, so each runs once.
create or replace macro wake.step_topic_courses(members) as table
with
topic_counts as materialized (from wake.step_count_members(members)),
topic_effects as (from wake.step_design_effects(members)),
topic_margins as materialized (from wake.step_trend_margins('topic_counts', 'topic_effects')),
run_counts as (from wake.step_count_runs('topic_counts')),
run_spans as (from wake.step_trend_spans('run_counts', 'topic_margins')),
topic_shapes as materialized (from wake.step_trend_shapes('run_spans')),
topic_claims as materialized (from wake.step_trend_claims('topic_shapes', 'topic_counts')),
venue_counts as (from wake.step_count_venues(members, 'topic_claims')),

by_venue as (
    select
        checks.cluster_id,
        any_value(checks.change) filter (where checks.claim = 'ends') as change,
        arg_max(checks.note, checks.direction) as note,
        count(checks.note) filter (where checks.direction > 0) > 0 as explain_rise
    from wake.step_venue_checks('venue_counts', 'topic_margins') as checks
    group by checks.cluster_id
),

dates as (
    select
        cells.cluster_id,
        arg_max(cells.period, cells.period_no) filter (where cells.step_no <= shape.early.last_step)
            as early_until,
        arg_min(cells.period, cells.period_no) filter (where cells.step_no >= shape.late.first_step)
            as late_from,
        arg_max(
            {'period': cells.period, 'share': cells.n / cells.total},
            wake.step_wilson(cells.n, cells.total, 2)['lower'] - 1e-12 * cells.period_no
        ) filter (
            where shape.high is null or cells.step_no between shape.high.first_step and shape.high.last_step
        ) as peak,
        min(cells.period_no) filter (where cells.n > 0) as first_no
    from topic_counts as cells
    left join topic_shapes as shape on shape.cluster_id = cells.cluster_id
    group by cells.cluster_id
)

select
    dates.cluster_id,
    shape.trend,
    shape.early.share as early_share,
    shape.late.share as late_share,
    wake.step_least_gain(shape.late, shape.early) as change_lower,
    -wake.step_least_gain(shape.early, shape.late) as change_upper,
    dates.early_until,
    dates.late_from,
    dates.peak.period as peak_period,
    dates.peak.share as peak_share,
    by_venue.change as change_within_venues,
    coalesce(
        case
            when shape.trend = 'steady' then null
            -- However the runs cut the subject, each saw this course.
            when doubt.is_about_edge and shape.n_agreeing = nullif(shape.n_runs, 0) then null
            when shape.trend is not null then doubt.note
        end,
        by_venue.note,
        by_period.note,
        -- Single runs are noisier than their consensus, so two in three are enough.
        case when shape.trend <> 'steady' and 3 * shape.n_agreeing < 2 * shape.n_runs then format(
            'It depends on where the topic''s edge is drawn: {} of {} runs of the clustering agree.',
            shape.n_agreeing, shape.n_runs
        ) end
    ) as trend_note,
    coalesce(beginning.first_no, dates.first_no) as first_no,
    coalesce(beginning.is_born and by_venue.explain_rise is not true and doubt.note is null, false)
        as is_born,
    case
        when shape.trend is null then 'The collection has only one period, or too few documents.'
        when beginning.is_born and doubt.note is not null then doubt.note
        when beginning.is_born and by_venue.explain_rise
            then 'It appears with a change in the mix of venues, so it may be older than it looks.'
        when beginning.cluster_id is null then 'It has documents only in the incomplete last period.'
        else beginning.note
    end as birth_note
from dates
left join topic_shapes as shape on shape.cluster_id = dates.cluster_id
left join wake.step_topic_doubts as doubt on doubt.cluster_id = dates.cluster_id
left join by_venue on by_venue.cluster_id = dates.cluster_id
left join wake.step_period_doubts('topic_claims', 'topic_margins') as by_period
    on by_period.cluster_id = dates.cluster_id
left join wake.step_topic_beginnings('topic_shapes', 'topic_counts', 'topic_margins') as beginning
    on beginning.cluster_id = dates.cluster_id;
