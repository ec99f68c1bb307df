-- One row per id that leads to a document.
-- alias: The id.
-- was_issued: True if it is, or ever was, a `doc_id`. Such an id outlives the record that had it.
create table if not exists wake.stored_aliases (
    alias varchar not null,
    doc_id varchar not null,
    was_issued boolean not null
);
