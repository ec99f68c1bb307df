-- One row per name on a document.
-- position: The name's place in the list of authors, from 1.
-- printed_name: The name as the document gives it.
create or replace view wake.authorships as
select authorships.doc_id, authorships.position, authorships.author_id, authorships.printed_name
from wake.stored_authorships as authorships;
