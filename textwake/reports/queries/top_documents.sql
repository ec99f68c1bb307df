select row_number() over (order by score desc, doc_id) as place, *
from $influence
where score > 0 and doc_id in (select doc_id from $documents)
order by place
limit $top
