-- The texts of the few documents that `wanted` names. Joined to `documents`, all would be read.
create or replace macro wake.step_texts(wanted) as table
with few as materialized (
    select documents.doc_id, documents.text, documents.text_no
    from wake.stored_documents as documents
    semi join query_table(wanted) using (doc_id)
)

select few.doc_id, few.text from few where few.text is not null
union all
select few.doc_id, records.text
from few
join wake.stored_records as records on records.record_no = few.text_no
where few.text is null;
