-- Store each cited work under its most used spelling, and which documents cite it.

-- An edge list's ids are spellings too.
create temp table textwake_linked as
select
    textwake_document_key(citing.doc_id) as citing_key,
    links.cited_id as id,
    wake.doi_key(links.cited_id) as doi,
    case
        when cited.doc_id is not null then textwake_document_key(cited.doc_id)
        else hash(coalesce(doi, links.cited_id))
    end as work_key
from wake.stored_links as links
join textwake_given_ids as citing on citing.id = links.citing_id
left join textwake_given_ids as cited on cited.id = links.cited_id
where links.cited_id is not null;

create temp table textwake_cites as
with cites as (
    select uses.citing_key, spellings.work_key
    from textwake_uses as uses
    join textwake_spellings as spellings using (ref_key)
    union
    select citing_key, work_key from textwake_linked
)

from cites where work_key <> citing_key;

drop table textwake_uses;

create temp table textwake_numbers as
select
    work_key,
    count(*)::integer as n_citing,
    row_number() over (order by n_citing desc, work_key)::integer as work_id
from textwake_cites
group by work_key;

-- A document's rows are kept together, where its id is quicker to compress.
insert into wake.stored_references by name
select documents.doc_id, cites.work_id
from (
    select citing_key, work_id
    from textwake_cites
    join textwake_numbers using (work_key)
    order by citing_key
) as cites
join wake.stored_documents as documents
    on textwake_document_key(documents.doc_id) = cites.citing_key;

drop table textwake_cites;

insert into wake.stored_cited_works by name
with spelled as (
    select work_key, arg_max(ref_no, preference) as ref_no from textwake_spellings group by work_key
),

identified as (
    select
        spellings.work_key,
        arg_max(
            identified.doi,
            textwake_preference(identified.is_sure, spellings.n_uses, spellings.ref_key)
        ) as doi
    from textwake_identified as identified
    join textwake_spellings as spellings using (ref_no)
    group by spellings.work_key
),

linked as (
    select work_key, min(id) as id, min(doi) as doi from textwake_linked group by work_key
)

select
    numbers.work_id,
    numbers.n_citing,
    documents.doc_id,
    case
        when documents.doc_id is not null then null
        when refs.ref is null then coalesce(linked.doi, linked.id)
        -- Without a page, only the DOI tells an author's two articles in one volume apart.
        when refs.volume is not null and refs.page is null then refs.ref
        when contains(refs.ref, ', DOI ') then split_part(refs.ref, ', DOI ', 1)
        else refs.ref
    end as label,
    coalesce(documents.publication_year, documents.year, refs.year) as year,
    coalesce(documents.doi, identified.doi, linked.doi) as doi
from textwake_numbers as numbers
left join spelled using (work_key)
left join textwake_refs as refs on refs.rowid = spelled.ref_no
left join identified using (work_key)
left join linked using (work_key)
left join wake.stored_documents as documents
    on textwake_document_key(documents.doc_id) = numbers.work_key;

drop table textwake_linked;
drop table textwake_numbers;
drop table textwake_spellings;
drop table textwake_identified;
drop table textwake_found;
drop view textwake_keyed;
drop view textwake_printed;
drop table textwake_refs;
