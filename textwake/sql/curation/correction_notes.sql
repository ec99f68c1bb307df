-- One row per row of `topic_corrections` that has no effect.
-- topic: The correction's `topic`.
-- action: Its `action`.
-- value: Its `value`.
-- note: Why it has none.
create or replace view wake.correction_notes as
with rules as (
    select
        rules.*,
        rules.row_no < max(rules.row_no) filter (where rules.problem is null)
            over (partition by rules.cluster_id, rules.action) as is_overruled
    from wake.step_resolved_corrections as rules
),

notes as (
    select
        rules.*,
        case
            when rules.problem is not null then rules.problem
            when rules.action = 'phrase' and matched.row_no is null
                then 'No analyzed document has this phrase.'
            when rules.action = 'document' and matched.row_no is null
                then 'No analyzed document has this id.'
            when rules.action in ('rename', 'merge') and rules.is_overruled
                then 'A later row takes its place.'
            when rules.action in ('rename', 'merge') and curated.cluster_id is null
                then 'The topic is hidden.'
            when rules.action = 'rename' and curated.cluster_id <> curated.part_id
                then 'The topic is merged into another: rename that one.'
        end as note
    from rules
    left join wake.step_curated_clusters as curated on curated.part_id = rules.cluster_id
    left join (select distinct claims.row_no from wake.step_defined_documents as claims) as matched
        on matched.row_no = rules.row_no
),

correction_notes_rows as (
    select notes.topic, notes.action, notes.value, notes.note
    from notes
    where notes.note is not null
    order by notes.row_no
)

from wake.step_guarded('correction_notes_rows', wake.require_stage('clusters'));
