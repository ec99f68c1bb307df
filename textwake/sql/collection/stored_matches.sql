-- One row per record, with the document that it belongs to.
-- record_no: The record, as in `stored_records`.
-- merged_by: What tied it to the document's other records; null if there are none.
create table if not exists wake.stored_matches (
    record_no bigint not null,
    doc_id varchar not null,
    merged_by varchar
);
