-- Every record is counted once: as merged into another, as excluded, or as scored.
select coalesce(excluded, 'scored') as fate, count(*) as n_records
from wake.documents
group by all
union all
select 'merged', count(*) - count(distinct doc_id)
from wake.records
having count(*) > count(distinct doc_id)
order by n_records desc, fate
