-- One row per name on a document, with `author_corrections` applied.
-- position: The name's place in the list of authors, from 1.
-- printed_name: The name as the document gives it.
create or replace view wake.authorships as
select
    names.doc_id,
    names.position,
    coalesce(corrected.author_id, names.author_id) as author_id,
    names.printed_name
from wake.stored_authorships as names
left join wake.corrected_authorships as corrected using (doc_id, position);
