-- The rows of each stored input that were known at the end of a year. An undated record may be a
-- later one. Merges are copied too, so that every document keeps its id.

select * replace (if(last_counted_year > $year, $year, last_counted_year) as last_counted_year)
from wake.stored_sources;

select * replace (
    null as citation_count,
    list_filter(yearly_citations, lambda entry: entry.year <= $year) as yearly_citations,
    if(last_counted_year > $year, $year, last_counted_year) as last_counted_year
)
from wake.stored_records
where year <= $year;

select *
from wake.stored_matches
where record_no in (select record_no from wake.stored_records where year <= $year);

select *
from wake.stored_aliases
where doc_id in (select doc_id from wake.stored_documents where year <= $year);

select *
from wake.stored_links
where citing_id not in (
    select alias from wake.stored_aliases join wake.stored_documents using (doc_id)
    where year > $year
);

select * from wake.stored_counts where year <= $year;
