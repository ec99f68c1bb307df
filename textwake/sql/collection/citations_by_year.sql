-- One row per document and year in which its citations were observed, zeros included. A document
-- is observed from its own year on, in the years that the counts cover.
-- year: The year in which the citations were made.
-- citations: Their number.
-- basis: The same in every row: `source` for a source's own counts, where any were loaded, else
--   `collection` for links inside the collection, dated by the citing document.
create or replace view wake.citations_by_year as
select
    yearly.doc_id,
    yearly.year,
    coalesce(yearly.counts[list_position(yearly.cited_years, yearly.year)], 0) as citations,
    yearly.basis
from (
    select
        stored.doc_id, unnest(stored.years) as year, stored.cited_years, stored.counts, stored.basis
    from wake.stored_yearly_citations as stored
) as yearly;
