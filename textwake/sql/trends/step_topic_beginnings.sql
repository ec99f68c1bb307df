-- One row per topic of `shapes`, from `step_trend_shapes`, with its beginning. It is a birth if the
-- topic takes off after the first step, to far above its share before, and stays there. Its core must
-- show the rise too, or only its fringe is new.
-- first_no: The period of its birth, or else the first in which it has a real presence.
-- is_born: True for a birth.
-- note: Why it is none, in figures that can be read off the topic's timeline.
create or replace macro wake.step_topic_beginnings(
    shapes,
    counts,
    margins,
    -- Below these ratios to its share before, the topic has grown rather than begun.
    least_peak := 2.5,
    least_mean_after := 2
) as table
with starts as (
    select found.cluster_id, true as is_take_off, found.period_no
    from wake.step_take_offs(shapes, counts) as found
    union all
    select found.cluster_id, false, found.period_no from wake.step_first_presences(counts) as found
),

sides as (
    select
        starts.cluster_id,
        starts.is_take_off,
        starts.period_no,
        any_value(cells.period) filter (where cells.period_no = starts.period_no) as period,
        any_value(cells.step_no) filter (where cells.period_no = starts.period_no) as step_no,
        sum(cells.n) filter (where cells.period_no < starts.period_no) as n_before,
        sum(cells.total) filter (where cells.period_no < starts.period_no) as total_before,
        sum(cells.n_core) filter (where cells.period_no < starts.period_no) as core_before,
        sum(cells.n_core) filter (where cells.period_no >= starts.period_no) as core_after,
        sum(cells.total) filter (where cells.period_no >= starts.period_no) as total_after,
        sum(cells.n / sqrt(greatest(cells.total, 1))) filter (where cells.period_no >= starts.period_no)
            / sum(sqrt(cells.total)) filter (where cells.period_no >= starts.period_no) as share_after
    from starts
    join query_table(counts) as cells on cells.cluster_id = starts.cluster_id
    group by starts.cluster_id, starts.is_take_off, starts.period_no
),

judged as (
    select
        sides.*,
        wake.step_wilson(sides.n_before, sides.total_before, margin.z) as before,
        sides.is_take_off
            and sides.step_no > 1
            and wake.step_times_higher(shape.high, before) >= least_peak
            and wake.step_least_gain(
                wake.step_wilson(sides.core_after, sides.total_after, margin.z),
                wake.step_wilson(sides.core_before, sides.total_before, margin.z)
            ) > 0
            and sides.share_after >= least_mean_after * sides.n_before / sides.total_before as is_born
    from sides
    join query_table(shapes) as shape on shape.cluster_id = sides.cluster_id
    join query_table(margins) as margin on margin.cluster_id = sides.cluster_id
)

select
    judged.cluster_id,
    judged.period_no as first_no,
    coalesce(judged.is_born, false) as is_born,
    case
        when judged.is_born then null
        when judged.step_no = 1
            then 'Already established when the collection begins, so its founders are not in it.'
        else format(
            'Present from {}, but not shown to be new then: it has {} of the {} documents before.',
            judged.period, judged.n_before::bigint, judged.total_before::bigint
        )
    end as note
from judged
where judged.is_born or not judged.is_take_off
qualify row_number() over (partition by judged.cluster_id order by judged.is_take_off desc) = 1;
