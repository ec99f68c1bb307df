select
    label, trend, is_strong, first_year, split_year, last_year,
    earlier_rate, recent_rate, change, change_lower, change_upper
from wake.topic_trends
where trend in ('rising', 'falling')
order by change_lower desc, topic_id
