-- Every name on every document. `spellings` holds what each of the document's records says of the
-- author in that place, the chosen record first, as one text that is quick to group.

create temp table textwake_mentions as
with chosen as (
    select
        works.doc_id,
        works.authors_no,
        works.year,
        unnest(records.authors) as person,
        generate_subscripts(records.authors, 1) as position
    from textwake_works as works
    join wake.stored_records as records on records.record_no = works.authors_no
),

other_records as (
    select
        works.doc_id,
        unnest(records.authors) as person,
        generate_subscripts(records.authors, 1) as position
    from wake.stored_matches as matches
    join textwake_works as works using (doc_id)
    join wake.stored_records as records using (record_no)
    where matches.merged_by is not null and records.record_no <> works.authors_no
),

others as (
    select
        doc_id,
        position,
        array_to_string(list_sort(list(distinct textwake_spelling(person))), chr(30)) as spellings
    from other_records
    where person.name is not null
    group by doc_id, position
)

select
    chosen.doc_id,
    chosen.authors_no,
    chosen.year,
    chosen.position,
    chosen.person.name as printed_name,
    concat_ws(chr(30), textwake_spelling(chosen.person), others.spellings) as spellings
from chosen
left join others using (doc_id, position)
where chosen.person.name is not null;
