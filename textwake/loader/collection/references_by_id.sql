-- Resolve each distinct reference that is an id, or has a DOI in it.

create temp table textwake_found (ref_no bigint, doc_id text, matched_by text);

create temp table textwake_shared_dois as
select doi from wake.stored_documents where doi is not null group by doi having count(*) > 1;

insert into textwake_found
with ids as (
    select rowid as ref_no, ref as alias, opening, year, style
    from textwake_refs
    where not contains(ref, ', ')
    union all
    select rowid, unnest(dois), opening, year, style from textwake_refs
),

firsts as (
    select matches.doc_id, records.year, textwake_letters(records.authors[1].name) as author
    from wake.stored_records as records
    join wake.stored_matches as matches using (record_no)
)

select ids.ref_no, min(aliases.doc_id), 'id'
from ids
join wake.stored_aliases as aliases using (alias)
join firsts using (doc_id)
-- Where documents share a DOI, only the rest of a printed reference can say which is meant.
anti join textwake_shared_dois as shared on shared.doi = ids.alias
-- Web of Science at times gives an old book the DOI of a paper that cites it.
where (
    ids.style = 'terse' and abs(ids.year - firsts.year) > textwake_most_years_off()
    and not contains(firsts.author, left(ids.opening, 3))
) is not true
group by ids.ref_no;
