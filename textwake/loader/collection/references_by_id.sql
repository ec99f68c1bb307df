-- Resolve each distinct reference that is an id, or has a DOI in it.

create temp table textwake_refs as
with refs as (
    select distinct unnest(refs) as ref from wake.stored_records
),

-- A DOI may be followed by the sentence's full stop. Web of Science may give several.
tails as (
    select
        ref,
        case when contains(ref, '10.') then substring(ref, instr(ref, '10.')) end as tail
    from refs
)

select
    ref,
    list_transform(
        regexp_extract_all(lower(tail), '10\.\d{4,9}/[^\s,]+'), lambda doi: rtrim(doi, '.;]')
    ) as dois
from tails;

create temp table textwake_shared_dois as
select doi from textwake_works where doi is not null group by doi having count(*) > 1;

insert into textwake_found
with ids as (
    select ref, ref as alias from textwake_refs where not contains(ref, ', ')
    union all
    select ref, unnest(dois) from textwake_refs
)

select ids.ref, min(aliases.doc_id), 'id'
from ids
join wake.stored_aliases as aliases using (alias)
-- Where documents share a DOI, the rest of a printed reference says which is meant.
where not contains(ids.ref, ', ') or ids.alias not in (from textwake_shared_dois)
group by ids.ref;
