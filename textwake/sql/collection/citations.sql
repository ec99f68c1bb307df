-- One row per link inside the collection. A document cites another once at most, and never itself.
-- citing_id: The citing document, as in `documents`.
-- cited_id: The cited document, as in `documents`.
-- matched_by: How the reference was recognised: by `id` (a DOI is one), `page` or `title`.
create or replace view wake.citations as
select citations.citing_id, citations.cited_id, citations.matched_by
from wake.stored_citations as citations;
