-- One row per topic, with its course over time. As a view of its own, it is computed once for a report.
-- trend: As in `clusters`.
-- early_share: As in `clusters`.
-- late_share: As in `clusters`.
-- change_lower: As in `clusters`.
-- change_upper: As in `clusters`.
-- early_until: As in `clusters`.
-- late_from: As in `clusters`.
-- peak_period: As in `clusters`.
-- peak_share: As in `clusters`.
-- change_within_venues: As in `clusters`.
-- trend_note: As in `clusters`.
-- birth_note: As in `clusters`.
-- first_no: The number of its `first_period`.
-- is_born: True if it was born then.
create or replace view wake.step_cluster_courses as
with topic_members as materialized (from wake.step_cluster_members)

from wake.step_topic_courses('topic_members');
