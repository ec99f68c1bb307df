select doc_id, author_id as id from wake.authorships
