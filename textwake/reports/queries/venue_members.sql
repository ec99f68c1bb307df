select doc_id, venue as id from wake.document_venues
