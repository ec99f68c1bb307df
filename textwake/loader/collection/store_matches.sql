-- Store each record's document, and find every id that leads to it.

delete from wake.stored_matches;

insert into wake.stored_matches by name
select
    records.record_no,
    coalesce(merged.doc_id, records.ids[1]) as doc_id,
    merged.merged_by
from textwake_records as records
left join textwake_merged as merged using (record_no);

-- An id that several documents have, as reviews printed together have one DOI, leads to the first.
create temp table textwake_aliases as
with claims as (
    select unnest(list_append(records.ids, matches.doc_id)) as alias, matches.doc_id
    from textwake_records as records
    join wake.stored_matches as matches using (record_no)
)

select
    alias,
    case when bool_or(alias = doc_id) then alias else min(doc_id) end as doc_id
from claims
group by alias;

drop table textwake_records;

-- Whether an id that was once issued has gone.
select exists (from wake.stored_aliases anti join textwake_aliases using (alias) where was_issued);
