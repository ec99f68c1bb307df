-- One row per dense space and scored document. A document with no terms has no vector.
-- vector: The embedding, of unit length, so that `list_dot_product` gives the cosine.
create or replace view wake.embeddings as
with embeddings_rows as (
    select
        embeddings.space,
        corpus.doc_id,
        list_transform(embeddings.levels, lambda level: level * embeddings.scale) as vector
    from wake.stored_all_embeddings as embeddings
    join wake.stored_corpus as corpus on corpus.doc_no = embeddings.doc_no
)

from wake.step_guarded('embeddings_rows', wake.require_stage('neighbors'));
