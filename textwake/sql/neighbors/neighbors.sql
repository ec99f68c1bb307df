-- One row per space, document and rank up to 50: the documents whose text is closest to it.
-- rank: 1 for the closest. Ties go by a hash of the id, so they favour no period.
-- neighbor_id: The neighbor, as in `documents`.
-- similarity: The cosine of the two documents' vectors.
create or replace view wake.neighbors as
with neighbors_rows as (
    select
        neighbors.space,
        document.doc_id,
        neighbors.rank,
        neighbor.doc_id as neighbor_id,
        neighbors.similarity
    from wake.stored_all_neighbors as neighbors
    join wake.stored_corpus as document on document.doc_no = neighbors.doc_no
    join wake.stored_corpus as neighbor on neighbor.doc_no = neighbors.neighbor_no
)

from wake.step_guarded('neighbors_rows', wake.require_stage('neighbors'));
