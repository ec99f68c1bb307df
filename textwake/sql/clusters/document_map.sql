-- One row per document on a map where similar texts lie together: all that are in a cluster, or a
-- random 3,000 of them. The axes and long distances mean nothing.
--
-- x: Its place across the map, from 0 to 1.
-- y: Its place up the map, from 0 to 1, on the same scale.
create or replace view wake.document_map as
with document_map_rows as (
    select corpus.doc_id, places.x, places.y, members.cluster_id, documents.title, documents.period
    from wake.stored_map as places
    join wake.stored_corpus as corpus on corpus.doc_no = places.doc_no
    join wake.step_cluster_members as members on members.doc_no = places.doc_no
    join wake.documents as documents on documents.doc_id = corpus.doc_id
    where members.cluster_id is not null
)

from wake.step_guarded('document_map_rows', wake.require_stage('clusters'));
