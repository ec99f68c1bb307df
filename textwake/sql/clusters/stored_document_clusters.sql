-- One row per document that is in a cluster. See `document_clusters`.
-- period_no: The document's period, as in `periods`.
-- similarity: Its cosine to the cluster's centroid.
create table if not exists wake.stored_document_clusters (
    doc_no integer not null,
    period_no integer not null,
    cluster_id integer not null,
    similarity float not null
);
