-- One row per sentence-embedding model and text that it has embedded, so that none is done twice.
-- model: The model, as it was named.
-- text_hash: The MD5 of the title and text.
-- vector: The embedding.
create table if not exists wake.stored_model_vectors (
    model varchar not null,
    text_hash varchar not null,
    vector float[] not null
);
