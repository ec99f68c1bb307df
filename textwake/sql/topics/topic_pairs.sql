-- One row per TIOT topic, with the ToT topic whose words are closest to its own.
-- topic_id: The TIOT topic.
-- label: Its short name.
-- tot_topic_id: The ToT topic.
-- tot_label: Its short name.
-- divergence: The Jensen-Shannon divergence of their words, in bits: 0 if they are the same, and 1
--   if they share none.
create or replace view wake.topic_pairs as
with topics as (from wake.step_curated_topics as curated where curated.part_id = curated.topic_id),

topic_pairs_rows as (
    select tiot.topic_id, tiot.label, tiot.tot_topic_id, tot.label as tot_label, tiot.divergence
    from topics as tiot
    join topics as tot on tot.model = 'tot' and tot.topic_id = tiot.tot_topic_id
    where tiot.model = 'tiot'
)

from wake.step_guarded('topic_pairs_rows', wake.require_tiot());
