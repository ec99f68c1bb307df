-- One row per document on the map. See `document_map`.
-- x: Its place across the map.
-- y: Its place up the map.
create table if not exists wake.stored_map (
    doc_no integer not null,
    x float not null,
    y float not null
);
