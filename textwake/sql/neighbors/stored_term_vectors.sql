-- One row per term. A text's `lsa` embedding is the sum of its terms' vectors times their weights,
-- scaled to unit length.
-- scale: As in `stored_embeddings`.
-- levels: The term's vector, in whole multiples of `scale`.
create table if not exists wake.stored_term_vectors (
    term_no integer not null,
    scale float not null,
    levels smallint[] not null using compression uncompressed
);
