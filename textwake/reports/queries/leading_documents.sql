select doc_id, title, period, score
from wake.lead_lag
where score is not null and doc_id in (select doc_id from $documents)
order by score desc, doc_id
limit $top
