-- One row per document: the columns of `documents`, then the other columns of your own tables
-- under their own names and types. A name that `documents` already uses gets the prefix `my_`.

-- Each load replaces this view with one that has those columns.
create view if not exists wake.document_details as
select documents.* exclude (extra)
from wake.documents as documents;
