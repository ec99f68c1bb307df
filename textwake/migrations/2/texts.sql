-- Documents keep their own copies of the texts until the next load.
alter table wake.stored_documents add column text_no bigint;
alter table wake.stored_documents add column text_digest ubigint;
alter table wake.stored_documents add column opening_digest ubigint;

update wake.stored_documents
set text_digest = md5_number_lower(lower(text)), opening_digest = md5_number_lower(left(text, 60));

alter table wake.stored_records add column opening_digest ubigint;

update wake.stored_records set opening_digest = md5_number_lower(left(text, 60));
