-- One row per model and topic, numbered from the largest. Without yearly citations there are only
-- ToT topics.
-- label: A short name, made of its first terms and their phrases.
-- terms: Five words that are both common in the topic and particular to it.
-- n_documents: Its documents, each counted by its `weight` in `document_topics`.
-- share: Its part of all documents.
-- beta_a: The first parameter of a ToT topic's Beta distribution over the collection's time, which
--   is scaled to run from 0 to 1. Null for TIOT.
-- beta_b: The second parameter.
create or replace view wake.topics as
select
    topics.model,
    topics.topic_id,
    topics.label,
    topics.terms,
    topics.n_documents,
    topics.n_documents / sum(topics.n_documents) over (partition by topics.model) as share,
    topics.beta_a,
    topics.beta_b
from wake.stored_topics as topics
where wake.require_stage('topics');
