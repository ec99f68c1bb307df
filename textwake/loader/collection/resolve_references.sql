create temp table textwake_resolved as
select refs.source_no, refs.doc_id as citing_id, aliases.doc_id as cited_id, 'id' as matched_by
from (
    select source_no, doc_id, unnest(refs) as ref
    from wake.stored_records join wake.stored_matches using (record_no)
) as refs
join wake.stored_aliases as aliases on aliases.alias = regexp_replace(refs.ref, '^doi:', '');
