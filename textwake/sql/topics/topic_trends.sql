-- One row per TIOT topic: has its normalised rate changed by more than noise explains? The years
-- from `since` to `until`, by default the last ten observed, are cut into an earlier and a recent
-- half. A document's citations in a year count at most as those of the top 1% of its age, and the
-- interval comes from leaving out one document at a time, so no single document makes a trend.
--
-- label: The topic's short name.
-- first_year: The first of the earlier years.
-- split_year: The first of the recent years.
-- last_year: The last of them.
-- earlier_rate: The normalised rate of the earlier years, with citations capped.
-- recent_rate: That of the recent years.
-- change: Their ratio, with half a citation added to each side: 2 is a doubling. Null if either
--   half has under three documents of the topic, or no citations to compare with.
-- change_lower: The lower end of its 95% interval.
-- change_upper: The upper end.
-- typical_change: The median change of the other topics. When a much cited topic shrinks, the average
--   falls and all the others seem to rise.
-- trend: `rising` if the whole interval is above both 1 and `typical_change`, `falling` if it is below
--   both, else `neither`. A change of under a tenth is `neither`, however sure. A rise that
--   `latest_change` shows to be over is `peaked`, and such a fall `recovering`.
-- is_trending: True if it is `rising`.
-- is_strong: True if it is `rising` or `falling` by a tenth more than Bonferroni's correction for the
--   number of topics asks. Another seed moves `change` by about that much.
-- latest_change: The rate of the last two years over that of the recent years before them. Null with
--   under three recent years.
-- is_above_usual: True if in most of the recent years the whole interval of its `normalized_rate` in
--   `topic_impact` is above 1.
create or replace macro wake.topic_trends(
    since := null, until := null, collection_id := '$collection'
) as table
with years as (
    select
        yearly.year,
        row_number() over (order by yearly.year desc) as place
    from wake.stored_topic_citations as yearly
    where yearly.year between coalesce(since, yearly.year) and coalesce(until, yearly.year)
    group by yearly.year
    qualify since is not null or place <= 10
),

halves as (
    select
        min(years.year) as first_year,
        list(years.year order by years.year desc)[count(*) // 2] as split_year,
        max(years.year) as last_year
    from years
),

latest_years as (
    select halves.split_year as first_year, years.year as split_year, halves.last_year
    from halves
    join years on years.place = 2
),

cited_weights as materialized (from wake.step_topic_weights as weights where weights.model = 'tiot'),

bounded as (
    select
        changes.*,
        exp(1.96 * changes.standard_error) as margin,
        1.1 * exp(wake.step_critical_z(count(*) over ()) * changes.standard_error) as strict_margin,
        median(changes.change) over (
            rows between unbounded preceding and unbounded following exclude current row
        ) as typical_change
    from wake.step_rate_changes('cited_weights', 'halves') as changes
),

latest as (
    select
        changes.topic_id,
        changes.change,
        -- A turn is by a tenth or more, and by more than chance in a one-sided test at 5%.
        greatest(1.1, exp(1.645 * changes.standard_error)) as margin
    from wake.step_rate_changes('cited_weights', 'latest_years') as changes
),

above as (
    select impact.topic_id, avg((impact.normalized_lower > 1)::integer) as share_of_years
    from wake.topic_impact as impact
    join halves on impact.year between halves.split_year and halves.last_year
    group by impact.topic_id
),

topic_trends_rows as (
    select
        topics.topic_id,
        topics.label,
        halves.first_year,
        halves.split_year,
        halves.last_year,
        bounded.earlier_rate,
        bounded.recent_rate,
        bounded.change,
        bounded.change / bounded.margin as change_lower,
        bounded.change * bounded.margin as change_upper,
        bounded.typical_change,
        case
            when change_lower > greatest(1, bounded.typical_change) and bounded.change >= 1.1
                then case when latest.change * latest.margin < 1 then 'peaked' else 'rising' end
            when change_upper < least(1, bounded.typical_change) and bounded.change <= 1 / 1.1
                then case when latest.change / latest.margin > 1 then 'recovering' else 'falling' end
            else 'neither'
        end as trend,
        trend = 'rising' as is_trending,
        case trend
            when 'rising'
                then bounded.change / bounded.strict_margin > greatest(1, bounded.typical_change)
            when 'falling'
                then bounded.change * bounded.strict_margin < least(1, bounded.typical_change)
            else false
        end as is_strong,
        latest.change as latest_change,
        coalesce(above.share_of_years > 0.5, false) as is_above_usual
    from wake.step_curated_topics as topics
    cross join halves
    left join bounded on bounded.topic_id = topics.topic_id
    left join latest on latest.topic_id = topics.topic_id
    left join above on above.topic_id = topics.topic_id
    where topics.model = 'tiot' and topics.part_id = topics.topic_id
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'topic_trends_rows'), wake.require_tiot()
);

create or replace view wake.topic_trends as select * from wake.topic_trends();
