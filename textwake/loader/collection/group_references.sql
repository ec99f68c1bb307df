-- Give the references that share a document, an id or a place in print the same `work_key`.

-- One row per reference to a document, or with a DOI. Web of Science guesses some DOIs, and gives a
-- chapter that of its book. So a DOI counts only in references like the one likeliest to own it.
create temp table textwake_identified as
with with_doi as materialized (
    select
        ref_no,
        dois[1] as doi,
        case when not is_anonymous then left(opening, 3) end as opening,
        volume,
        page,
        textwake_preference(place_key is not null, n_uses, ref_key) as preference
    from textwake_keyed
    where len(dois) > 0
),

owners as (
    select arg_max(ref_no, preference) as ref_no from with_doi group by doi having count(*) > 1
),

mistaken as (
    select other.ref_no
    from with_doi as owner
    join owners using (ref_no)
    join with_doi as other using (doi)
    where (other.volume <> owner.volume and other.page <> owner.page)
        or (other.opening <> owner.opening and (other.page = owner.page) is not true)
)

select
    refs.ref_no,
    mistaken.ref_no is not null as is_mistaken,
    case when not is_mistaken then refs.place_key end as place_key,
    refs.dois[1] as doi,
    found.doc_id is not null as is_document,
    -- A guessed DOI is printed as "DOI DOI 10...". Often it is that of a review of the book.
    is_document or not contains(refs.ref, ' DOI DOI ') as is_sure,
    if(is_document, textwake_document_key(found.doc_id), hash(doi)) as id_key,
    textwake_preference(is_document, refs.n_uses, id_key) as preference
from textwake_keyed as refs
left join textwake_found as found using (ref_no)
left join mistaken using (ref_no)
where is_document or (len(refs.dois) > 0 and not is_mistaken);

-- One row per distinct reference.
-- preference: The highest of a work's spellings is its label.
-- is_open: True if its numbers may be incomplete, or its title may correct them.
-- block: The same for all spellings that `join_variants` should compare.
create temp table textwake_spellings as
with places as (
    -- One work may have several DOIs, as when an archive gives it another.
    select
        place_key,
        arg_max(id_key, preference) as id_key,
        bool_or(is_document) as is_document,
        bool_or(is_sure) as is_sure
    from textwake_identified
    where place_key is not null
    group by place_key
)

select
    refs.ref_no,
    refs.ref_key,
    refs.n_uses,
    textwake_preference(not refs.is_anonymous, refs.n_uses, refs.ref_key) as preference,
    own.is_document is true or places.is_document is true as is_document,
    own.is_sure is true or places.is_sure is true as has_id,
    case
        when own.is_document then own.id_key
        else coalesce(places.id_key, own.id_key, refs.place_key, refs.ref_key)
    end as work_key,
    refs.style = 'titled' or refs.place_key is null as is_open,
    case when not refs.is_anonymous and own.is_mistaken is not true then
        hash(refs.opening, refs.year, left(refs.heading_start, 1))
    end as block
from textwake_keyed as refs
left join textwake_identified as own using (ref_no)
left join places on places.place_key = refs.place_key;
