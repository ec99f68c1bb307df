select
    topic_id, topics.label, trends.trend, trends.first_year, trends.split_year, trends.last_year,
    trends.earlier_rate, trends.recent_rate, trends.change, trends.change_lower, trends.change_upper
from wake.topics as topics
left join wake.topic_trends as trends using (topic_id)
where topics.model = 'tiot'
order by trends.recent_rate desc nulls last, topic_id
