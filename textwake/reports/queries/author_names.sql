select author_id as id, name, null::varchar as part_of from wake.authors
