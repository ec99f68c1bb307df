-- Forget the citations of the last load, and count each source's references, links or yearly counts.

delete from wake.stored_citations;
delete from wake.stored_references;
delete from wake.stored_cited_works;

update wake.stored_sources as sources
set
    n_references = case when sources.kind <> 'records' then sources.n_records else (
        select coalesce(sum(len(records.refs)), 0) from wake.stored_records as records
        where records.source_no = sources.source_no
    ) end,
    n_resolved = (
        select count(*) from wake.stored_counts as counts
        where counts.source_no = sources.source_no
            and counts.doc_id in (select id from textwake_given_ids)
    );

-- Whether anything cites.
select exists (from wake.stored_sources where kind <> 'yearly' and n_references > 0);
