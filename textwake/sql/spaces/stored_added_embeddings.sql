-- One row per added space and document that has a vector in it.
-- scale: As in `stored_embeddings`.
-- levels: As in `stored_embeddings`.
create table if not exists wake.stored_added_embeddings (
    space varchar not null,
    doc_no integer not null,
    scale float not null,
    levels smallint[] not null using compression uncompressed
);
