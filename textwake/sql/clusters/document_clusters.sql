-- One row per scored document, with its cluster. A document without a weighted term has none, nor
-- has one in a hidden cluster.
-- similarity: The cosine of the document to its cluster's centroid. Null if a correction moved it.
-- rank: 1 for the cluster's most typical document: that with the highest similarity. Documents that
--   were moved come last, and of them first those with a defining phrase in the title.
create or replace view wake.document_clusters as
with document_clusters_rows as (
    select
        corpus.doc_id,
        members.cluster_id,
        members.similarity,
        row_number() over (
            partition by members.cluster_id order by members.place, members.doc_no
        )::integer as rank
    from wake.step_cluster_members as members
    join wake.stored_corpus as corpus on corpus.doc_no = members.doc_no
    where members.cluster_id is not null
)

from wake.step_guarded('document_clusters_rows', wake.require_stage('clusters'));
