-- Store the links that reference lists and edge lists give, and count what each source resolved.

-- A table, since the planner would otherwise hash all the uses, and not the few that resolved.
create temp table textwake_found_keys as
select refs.ref_key, found.doc_id, found.matched_by
from textwake_found as found
join textwake_refs as refs on refs.rowid = found.ref_no;

create temp table textwake_resolved as
select cites.source_no, citing.doc_id as citing_id, found.doc_id as cited_id, found.matched_by
from textwake_uses as cites
join textwake_found_keys as found using (ref_key)
join wake.stored_documents as citing on textwake_document_key(citing.doc_id) = cites.citing_key
union all
select links.source_no, citing.doc_id as citing_id, cited.doc_id as cited_id, 'id' as matched_by
from wake.stored_links as links
join textwake_given_ids as citing on citing.id = links.citing_id
join textwake_given_ids as cited on cited.id = links.cited_id;

insert into wake.stored_citations by name
select citing_id, cited_id, min(matched_by) as matched_by
from textwake_resolved
where citing_id <> cited_id
group by citing_id, cited_id;

update wake.stored_sources as sources
set n_resolved = resolved.n
from (select source_no, count(*) as n from textwake_resolved group by source_no) as resolved
where resolved.source_no = sources.source_no;

drop table textwake_resolved;
drop table textwake_found_keys;
