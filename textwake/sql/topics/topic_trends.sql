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
--   both, else `neither`. A change of under a tenth is `neither`, however sure.
-- is_trending: True if it is `rising`.
-- is_strong: True if the trend also survives Bonferroni's correction for the number of topics.
create or replace macro wake.topic_trends(since := null, until := null) as table
with years as (
    select
        stored.year,
        row_number() over (order by stored.year desc) as place
    from wake.stored_topic_years as stored
    where stored.year between coalesce(since, stored.year) and coalesce(until, stored.year)
    group by stored.year
    qualify since is not null or place <= 10
),

halves as (
    select
        min(years.year) as first_year,
        list(years.year order by years.year desc)[count(*) // 2] as split_year,
        max(years.year) as last_year
    from years
),

sided as (
    select
        yearly.doc_no,
        (yearly.year < halves.split_year)::integer as is_earlier,
        yearly.capped::double as capped,
        yearly.capped_expected
    from wake.stored_topic_citations as yearly
    join halves on yearly.year between halves.first_year and halves.last_year
),

documents as (
    select
        sided.doc_no,
        max(sided.is_earlier) as is_earlier,
        sum(sided.is_earlier * sided.capped) as earlier,
        sum(sided.is_earlier * sided.capped_expected) as earlier_expected,
        sum((1 - sided.is_earlier) * sided.capped) as recent,
        sum((1 - sided.is_earlier) * sided.capped_expected) as recent_expected
    from sided
    group by sided.doc_no
),

parts as (
    select
        weights.topic_id,
        weights.weight,
        documents.is_earlier,
        weights.weight * documents.earlier as earlier,
        weights.weight * documents.earlier_expected as earlier_expected,
        weights.weight * documents.recent as recent,
        weights.weight * documents.recent_expected as recent_expected
    from wake.stored_document_topics as weights
    join documents on documents.doc_no = weights.doc_no
    where weights.model = 'tiot'
),

totals as (
    select
        parts.topic_id,
        sum(parts.earlier) + 0.5 as earlier,
        sum(parts.earlier_expected) + 0.5 as earlier_expected,
        sum(parts.recent) + 0.5 as recent,
        sum(parts.recent_expected) + 0.5 as recent_expected,
        (sum(parts.weight * parts.earlier) + 0.5) / (sum(parts.earlier) + 0.5) ^ 2
            + (sum(parts.weight * parts.recent) + 0.5) / (sum(parts.recent) + 0.5) ^ 2
            as poisson_variance
    from parts
    group by parts.topic_id
    having sum(parts.weight * parts.is_earlier) >= 3
        and least(sum(parts.earlier_expected), sum(parts.recent_expected)) > 0
),

changes as (
    select
        totals.topic_id,
        (totals.earlier - 0.5) / (totals.earlier_expected - 0.5) as earlier_rate,
        (totals.recent - 0.5) / (totals.recent_expected - 0.5) as recent_rate,
        totals.recent / totals.recent_expected / (totals.earlier / totals.earlier_expected) as change,
        totals.poisson_variance,
        jackknife.variance
    from totals
    join (
        select
            parts.topic_id,
            sum(ln(
                (1 - parts.recent / totals.recent)
                / (1 - parts.recent_expected / totals.recent_expected)
                / (1 - parts.earlier / totals.earlier)
                * (1 - parts.earlier_expected / totals.earlier_expected)
            ) ^ 2) as variance
        from parts
        join totals on totals.topic_id = parts.topic_id
        group by parts.topic_id
    ) as jackknife on jackknife.topic_id = totals.topic_id
),

bounded as (
    select
        changes.*,
        sqrt(greatest(changes.variance, changes.poisson_variance)) as standard_error,
        exp(1.96 * standard_error) as margin,
        -- The normal quantile of 2.5% over the topics, by Abramowitz and Stegun's 26.2.22.
        sqrt(2 * ln(count(*) over () / 0.025)) as t,
        t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t) as strict_z,
        exp(strict_z * standard_error) as strict_margin,
        median(changes.change) over (
            rows between unbounded preceding and unbounded following exclude current row
        ) as typical_change
    from changes
)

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
            then 'rising'
        when change_upper < least(1, bounded.typical_change) and bounded.change <= 1 / 1.1
            then 'falling'
        else 'neither'
    end as trend,
    trend = 'rising' as is_trending,
    case trend
        when 'rising' then bounded.change / bounded.strict_margin > greatest(1, bounded.typical_change)
        when 'falling' then bounded.change * bounded.strict_margin < least(1, bounded.typical_change)
        else false
    end as is_strong
from wake.stored_topics as topics
cross join halves
left join bounded on bounded.topic_id = topics.topic_id
where topics.model = 'tiot' and wake.require_tiot();

create or replace view wake.topic_trends as select * from wake.topic_trends();
