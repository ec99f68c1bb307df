-- One row per model, topic and one of its most probable terms.
-- rank: The term's place in the topic.
-- probability: Its probability in the topic.
create table if not exists wake.stored_topic_terms (
    model varchar not null,
    topic_id integer not null,
    rank integer not null,
    term varchar not null,
    probability double not null
);
