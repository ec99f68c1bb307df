-- One row per TIOT topic and cited document that is at least a quarter about it, or more about it
-- than about any other.
-- label: The topic's short name.
-- rank: The place, from 1, by `weight * citations`: what the document earned for the topic.
-- weight: The topic's share of the document.
-- citations: The document's citations in all its observed years.
-- normalized_citations: Those, over what documents of its age earned in the same years. Order by it
--   to give recent documents their chance.
create or replace view wake.impactful_documents as
with weights as (from wake.step_topic_weights as weights where weights.model = 'tiot'),

cited as (
    select
        yearly.doc_no,
        sum(yearly.citations)::bigint as citations,
        sum(yearly.expected) as expected
    from wake.stored_topic_citations as yearly
    group by yearly.doc_no
    having sum(yearly.citations) > 0
),

heaviest as (
    select weights.doc_no, max(weights.weight) as weight
    from weights
    group by weights.doc_no
),

ranked as (
    select
        weights.topic_id,
        weights.doc_no,
        weights.weight,
        cited.citations,
        cited.expected,
        row_number() over (
            partition by weights.topic_id
            order by weights.weight * cited.citations desc, weights.doc_no
        ) as rank
    from weights
    join heaviest on heaviest.doc_no = weights.doc_no
    join cited on cited.doc_no = weights.doc_no
    where weights.weight >= least(heaviest.weight, 0.25)
),

impactful_documents_rows as (
    select
        ranked.topic_id,
        topics.label,
        ranked.rank,
        documents.doc_id,
        documents.title,
        documents.year,
        ranked.weight,
        ranked.citations,
        ranked.citations / ranked.expected as normalized_citations
    from ranked
    join wake.step_curated_topics as topics on topics.model = 'tiot' and topics.part_id = ranked.topic_id
    join wake.stored_corpus as corpus on corpus.doc_no = ranked.doc_no
    join wake.stored_documents as documents on documents.doc_id = corpus.doc_id
)

from wake.step_guarded('impactful_documents_rows', wake.require_tiot());
