-- One row per scored document, with its cluster. A document without a weighted term has none.
-- similarity: The cosine of the document to its cluster's centroid.
-- rank: 1 for the cluster's most typical document: that with the highest similarity.
create or replace view wake.document_clusters as
select corpus.doc_id, members.cluster_id, members.similarity, members.rank
from wake.stored_document_clusters as members
join wake.stored_corpus as corpus on corpus.doc_no = members.doc_no
where wake.require_stage('clusters');
