-- One row per row of an edge list, as it was read.
-- source_no: Its source, as in `stored_sources`.
-- citing_id: The id given for the citing document.
-- cited_id: The id given for the cited document.
create table if not exists wake.stored_links (
    source_no integer not null,
    citing_id varchar,
    cited_id varchar
);
