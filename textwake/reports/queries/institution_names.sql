select institution_id as id, name, part_of from wake.institutions
