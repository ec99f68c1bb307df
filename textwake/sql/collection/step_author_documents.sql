-- One row per document and author, even if the author is named twice on it.
create or replace view wake.step_author_documents as
select distinct names.doc_id, names.author_id from wake.authorships as names;
