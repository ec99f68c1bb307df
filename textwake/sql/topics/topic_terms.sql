-- One row per model, topic and one of its 50 most probable terms. Merged topics mix their parts' lists
-- by size. A topic that you defined has the commonest terms of its documents.
-- rank: The place by probability, from 1.
-- probability: The chance that a token of the topic is this term.
create or replace view wake.topic_terms as
with parts as (
    select
        curated.*,
        fitted.topic_id is not null as is_fitted,
        fitted.n_documents / sum(fitted.n_documents) over (partition by curated.model, curated.topic_id)
            as size
    from wake.step_curated_topics as curated
    left join wake.stored_topics as fitted
        on fitted.model = curated.model and fitted.topic_id = curated.part_id
    where curated.topic_id is not null
),

defined as (
    select parts.model, parts.topic_id from parts group by all having not bool_or(parts.is_fitted)
),

counted as (
    select members.cluster_id, entries.term_no, sum(entries.count) as n
    from wake.step_cluster_members as members
    semi join defined on defined.topic_id = members.cluster_id
    join wake.stored_document_terms as entries on entries.doc_no = members.doc_no
    group by members.cluster_id, entries.term_no
),

mixed as (
    select
        parts.model,
        parts.topic_id,
        terms.term,
        min(terms.rank) as place,
        sum(case when parts.size < 1 then parts.size else 1 end * terms.probability) as probability
    from wake.stored_topic_terms as terms
    join parts on parts.model = terms.model and parts.part_id = terms.topic_id
    group by all
    union all
    select
        defined.model,
        defined.topic_id,
        terms.term,
        terms.term_no,
        counted.n / sum(counted.n) over (partition by defined.model, defined.topic_id)
    from counted
    join defined on defined.topic_id = counted.cluster_id
    join wake.stored_terms as terms on terms.term_no = counted.term_no
),

topic_terms_rows as (
    select
        mixed.model,
        mixed.topic_id,
        row_number() over (
            partition by mixed.model, mixed.topic_id
            order by mixed.probability desc, mixed.place, mixed.term
        )::integer as rank,
        mixed.term,
        mixed.probability
    from mixed
    qualify rank <= 50
)

from wake.step_guarded('topic_terms_rows', wake.require_stage('topics'));
