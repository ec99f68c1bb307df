select
    topic_id, topics.label, trends.trend, trends.is_strong,
    trends.first_year, trends.split_year, trends.last_year,
    trends.earlier_rate, trends.recent_rate, trends.change, trends.change_lower, trends.change_upper,
    (
        -- In most of the recent years, the whole interval lies above the usual rate.
        select avg((impact.normalized_lower > 1)::int) > 0.5
        from wake.topic_impact as impact
        where impact.topic_id = topics.topic_id and impact.year >= trends.split_year
    ) as is_above_usual
from wake.topics as topics
left join wake.topic_trends as trends using (topic_id)
where topics.model = 'tiot'
order by trends.recent_rate desc nulls last, topic_id
