-- One row per cluster that is in doubt, whatever its course. A topic that you merged or named
-- has your word for it.
-- note: Why.
-- is_about_edge: True if it has a subject, and only its edge is in doubt.
create or replace view wake.step_topic_doubts as
with unchanged as (
    select curated.cluster_id
    from wake.step_curated_clusters as curated
    group by curated.cluster_id
    having count(*) = 1 and not bool_or(curated.is_named)
)

select
    found.cluster_id,
    case
        when not found.has_subject
            then 'Its documents share a way of writing more than a subject.'
        -- Hennig's bound, below which a cluster counts as dissolved.
        when found.recurrence < 0.5
            then 'It is one of several ways to cut a wider subject: other runs seldom find it again.'
    end as note,
    found.has_subject is not false as is_about_edge
from wake.stored_clusters as found
semi join unchanged on unchanged.cluster_id = found.cluster_id
where note is not null;
