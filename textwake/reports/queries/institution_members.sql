select doc_id, institution_id as id from wake.document_institutions
