alter table wake.stored_document_clusters drop column rank;
alter table wake.stored_flow_nodes drop column cluster_id;
alter table wake.stored_topic_periods drop column n_documents;
