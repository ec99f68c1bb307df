-- One row for each of a cluster's ten documents that are closest to its centroid.
-- rank: 1 for the closest.
-- similarity: The cosine of the document to the centroid.
create or replace view wake.typical_documents as
with typical_documents_rows as (
    select
        members.cluster_id,
        members.rank,
        members.doc_id,
        documents.title,
        documents.period,
        members.similarity
    from wake.document_clusters as members
    join wake.documents as documents on documents.doc_id = members.doc_id
    where members.rank <= 10
    order by members.cluster_id, members.rank
)

from wake.step_guarded('typical_documents_rows', wake.require_stage('clusters'));
