-- One row per institution, however it is spelled, with `thesaurus` applied.
-- institution_id: A source's id, or else one made from the name and the country.
-- name: The fullest name printed. No two are the same: namesakes have their country added.
-- country: Its country, where that is known.
-- parent_id: The `institution_id` of the body that it is part of.
-- part_of: The name of that body, whose documents may include its own.
-- n_documents: Its documents. A text that is split into passages counts once.
-- spellings: All that it is printed as.
create or replace view wake.institutions as
with printed as materialized (
    select * from wake.spellings as spellings where spellings.kind = 'institution'
),

mentions as materialized (
    select printed.id, printed.spelling_no, coalesce(documents.parent_id, documents.doc_id) as doc_id
    from printed
    join wake.stored_document_spellings as found using (spelling_no)
    join wake.stored_documents as documents on documents.doc_id = found.doc_id
),

sizes as (
    select mentions.id, count(distinct mentions.doc_id) as n_documents from mentions group by all
),

bodies as (
    select
        printed.id,
        any_value(printed.name) as name,
        arg_min(printed.country, (-printed.n_mentions, printed.country)) as country,
        arg_min(printed.parent_id, (-printed.n_mentions, printed.parent_id)) as parent_id,
        list_sort(list_distinct(list(printed.spelling))) as spellings
    from printed
    semi join mentions using (spelling_no)
    group by printed.id
)

select
    bodies.id as institution_id,
    bodies.name,
    bodies.country,
    parents.id as parent_id,
    parents.name as part_of,
    sizes.n_documents,
    bodies.spellings
from bodies
join sizes on sizes.id = bodies.id
left join bodies as parents on parents.id = bodies.parent_id;
