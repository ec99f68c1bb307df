-- One row per model and topic. Without yearly citations there are only ToT topics. Where they are the
-- clusters, they have the clusters' ids and labels, and `topic_corrections` are applied.
-- label: A short name, made of its first terms and their phrases.
-- terms: Five words that are both common in the topic and particular to it.
-- n_documents: Its documents, each counted by its `weight` in `document_topics`.
-- share: Its part of all documents.
-- beta_a: The first parameter of a ToT topic's Beta distribution over the collection's time, which
--   is scaled to run from 0 to 1. Null for TIOT, and for a topic that you merged or defined.
-- beta_b: The second parameter.
create or replace view wake.topics as
with sizes as (
    select weights.model, weights.topic_id, round(fsum(weights.weight), 9) as n_documents
    from wake.step_topic_weights as weights
    group by weights.model, weights.topic_id
),

parts as (
    select curated.*, count(*) over (partition by curated.model, curated.topic_id) as n_parts
    from wake.step_curated_topics as curated
),

topics_rows as (
    select
        parts.model,
        parts.topic_id,
        parts.label,
        parts.terms,
        coalesce(sizes.n_documents, 0) as n_documents,
        coalesce(sizes.n_documents, 0) / sum(sizes.n_documents) over (partition by parts.model) as share,
        fitted.beta_a,
        fitted.beta_b
    from parts
    left join sizes on sizes.model = parts.model and sizes.topic_id = parts.topic_id
    left join wake.stored_topics as fitted
        on fitted.model = parts.model and fitted.topic_id = parts.part_id and parts.n_parts = 1
    where parts.part_id = parts.topic_id
        and (sizes.n_documents is not null or fitted.topic_id is not null)
    order by parts.model desc, parts.topic_id
)

from wake.step_guarded('topics_rows', wake.require_stage('topics'));
