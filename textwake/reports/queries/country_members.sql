select doc_id, unnest(countries) as id from wake.documents
