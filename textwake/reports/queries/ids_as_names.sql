select distinct id, id as name, null::varchar as part_of from ($members)
