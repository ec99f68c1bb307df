-- One row per id that any of a document's records had, and per `doc_id` that it has ever had.
-- Join your own tables through this, and they survive later merges.
-- alias: Your own id, a bare lower-case DOI, an outside id such as `pmid:123`, or a `doc_id`.
create or replace view wake.document_aliases as
select aliases.alias, aliases.doc_id
from wake.stored_aliases as aliases;
