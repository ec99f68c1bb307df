-- Tells the functions which collection they are asked about.
create or replace temporary macro textwake_fingerprint() as (
    select case when wake.require_stage('neighbors') then max(settings.value) end
    from wake.stored_settings as settings
    where settings.name = 'fingerprint of neighbors'
);

-- A text's unit vector in `lsa`, or null if it has none of the collection's terms.
create or replace temporary macro embed(content) as textwake_embed(content, textwake_fingerprint());

-- The `k` documents that are closest to a text, closest first, with their scores.
create or replace temporary macro search(content, k := 20, space := 'lsa') as table
with wanted_vector as materialized (select embed(content) as vector),
wanted_entries as materialized (select textwake_weigh(content, textwake_fingerprint()) as entries),

lsa_similarities as (
    select
        embeddings.doc_no,
        embeddings.scale * list_dot_product(embeddings.levels::float[], wanted.vector) as similarity
    from wake.stored_embeddings as embeddings
    cross join wanted_vector as wanted
    where embeddings.space = 'lsa'
),

tfidf_similarities as (
    select stored.doc_no, sum(stored.weight * asked.weight) as similarity
    from wake.step_term_weights as stored
    join (select unnest(entries, recursive := true) from wanted_entries) as asked
        on asked.term_no = stored.term_no
    group by stored.doc_no
),

closest as (
    select corpus.doc_id, similarities.similarity
    from query_table(case
        when space in ('lsa', 'tfidf') then space || '_similarities'
        else error('search takes the space lsa or tfidf')
    end) as similarities
    join wake.stored_corpus as corpus on corpus.doc_no = similarities.doc_no
    where similarities.similarity > 0
    order by similarities.similarity desc, corpus.doc_no
    limit k
),

-- A search needs only neighbors, but to name a view whose stage has not run is an error.
influences as (select doc_id, score from wake.influence(with_self_share := false)),
no_influences as (select null::varchar as doc_id, null::double as score)

select
    scores.doc_id,
    scores.title,
    scores.year,
    scores.period,
    closest.similarity,
    scores.score as lead_lag,
    influence.score as influence
from closest
join wake.lead_lag as scores on scores.doc_id = closest.doc_id
left join query_table(case when textwake_has_influence() then 'influences' else 'no_influences' end)
    as influence on influence.doc_id = closest.doc_id
order by closest.similarity desc, scores.doc_id;
