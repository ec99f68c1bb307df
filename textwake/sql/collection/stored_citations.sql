-- One row per link inside the collection.
-- citing_id: The citing document.
-- cited_id: The cited document.
-- matched_by: How the reference was recognised.
create table if not exists wake.stored_citations (
    citing_id varchar not null,
    cited_id varchar not null,
    matched_by varchar not null
);
