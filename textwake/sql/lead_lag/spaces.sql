-- One row per space in which texts are compared.
create or replace view wake.spaces as
with spaces_rows as (
    select named.space
    from (
        select unnest(['lsa', 'tfidf']) as space
        union
        select distinct embeddings.space from wake.stored_all_embeddings as embeddings
    ) as named
)

from wake.step_guarded('spaces_rows', wake.require_stage('neighbors'));
