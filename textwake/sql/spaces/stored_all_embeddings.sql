-- One row per dense space and document. Added spaces are left out while they are out of date.
-- scale: As in `stored_embeddings`.
-- levels: As in `stored_embeddings`.
create or replace view wake.stored_all_embeddings as
select built_in.space, built_in.doc_no, built_in.scale, built_in.levels
from wake.stored_embeddings as built_in
union all
select added.space, added.doc_no, added.scale, added.levels
from wake.stored_added_embeddings as added
where (select stages.is_current from wake.stages as stages where stages.stage = 'spaces');
