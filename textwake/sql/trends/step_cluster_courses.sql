-- One row per topic, with its course over time. As a view of its own, it is computed once for a report.
create or replace view wake.step_cluster_courses as
with topic_members as materialized (from wake.step_cluster_members)

from wake.step_topic_courses('topic_members');
