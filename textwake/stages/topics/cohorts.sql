-- The scored documents, grouped by the years in which they were observed.
select yearly.years, list(corpus.doc_no) as members
from wake.stored_yearly_citations as yearly
join wake.stored_corpus as corpus on corpus.doc_id = yearly.doc_id
where len(yearly.years) > 0
group by yearly.years
order by yearly.years;
