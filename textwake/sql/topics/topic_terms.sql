-- One row per model, topic and one of its 50 most probable terms.
-- rank: The place by probability, from 1.
-- probability: The chance that a token of the topic is this term.
create or replace view wake.topic_terms as
select terms.model, terms.topic_id, terms.rank, terms.term, terms.probability
from wake.stored_topic_terms as terms
where wake.require_stage('topics');
