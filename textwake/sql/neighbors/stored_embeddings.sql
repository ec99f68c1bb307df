-- One row per dense space and document that has a vector in it.
-- scale: What one level is worth.
-- levels: The embedding in whole multiples of `scale`, which take half the room of floats.
create table if not exists wake.stored_embeddings (
    space varchar not null,
    doc_no integer not null,
    scale float not null,
    -- Every bit is in use, so trying to compress them only takes time.
    levels smallint[] not null using compression uncompressed
);
