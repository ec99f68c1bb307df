-- Vectors are stored as 16-bit multiples of a scale.
create temporary macro textwake_scale(vector) as
    greatest(list_max(vector), -list_min(vector), 1e-30) / 32767;
create temporary macro textwake_levels(vector, scale) as
    list_transform(vector, lambda number: (number / scale)::smallint);

alter table wake.stored_embeddings rename to old_embeddings;
create table wake.stored_embeddings (
    space varchar not null,
    doc_no integer not null,
    scale float not null,
    levels smallint[] not null using compression uncompressed
);
insert into wake.stored_embeddings
select space, doc_no, scale, textwake_levels(vector, scale)
from (select *, textwake_scale(vector) as scale from wake.old_embeddings);
drop table wake.old_embeddings;

alter table wake.stored_term_vectors rename to old_term_vectors;
create table wake.stored_term_vectors (
    term_no integer not null,
    scale float not null,
    levels smallint[] not null using compression uncompressed
);
insert into wake.stored_term_vectors
select term_no, scale, textwake_levels(vector, scale)
from (select *, textwake_scale(vector) as scale from wake.old_term_vectors);
drop table wake.old_term_vectors;

drop macro textwake_scale;
drop macro textwake_levels;

-- The stage `spaces` has tables of its own.
insert into wake.stored_added_neighbors
select * from wake.stored_neighbors where space not in ('lsa', 'tfidf');
delete from wake.stored_neighbors where space not in ('lsa', 'tfidf');

insert into wake.stored_added_embeddings select * from wake.stored_embeddings where space <> 'lsa';
delete from wake.stored_embeddings where space <> 'lsa';

-- These may have been made without a model's pooling or prompt, so texts are embedded again.
delete from wake.stored_model_vectors;
