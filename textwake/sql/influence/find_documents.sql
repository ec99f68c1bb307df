-- One row per document that `wanted` names: by id, by DOI in any spelling, by its whole title, by
-- whole words of it or by any part. Only the matches of the first kind that has any are given.
-- Case, accents and punctuation in titles are ignored.
-- matched_by: `id`, `title` or `part of title`.
create or replace macro wake.find_documents(wanted, collection_id := '$collection') as table
with asked as (
    select
        trim(wanted::varchar) as typed,
        wake.doi_key(typed) as doi,
        regexp_replace(' ' || lower(strip_accents(typed)) || ' ', '[^\pL\pN]+', ' ', 'g') as words,
        replace(words, ' ', '') as letters
),

titles as (
    select
        documents.doc_id,
        regexp_replace(' ' || lower(strip_accents(documents.title)) || ' ', '[^\pL\pN]+', ' ', 'g')
            as words,
        replace(words, ' ', '') as letters
    from wake.documents as documents
),

matches as (
    select documents.doc_id, 0 as step
    from wake.documents as documents
    join asked on documents.doc_id = asked.typed
    union
    select aliases.doc_id, case when aliases.alias = asked.typed then 1 else 2 end
    from wake.document_aliases as aliases
    cross join asked
    where lower(aliases.alias) in (lower(asked.typed), asked.doi)
    union
    select
        titles.doc_id,
        case
            when titles.letters = asked.letters then 3
            when contains(titles.words, asked.words) then 4
            else 5
        end
    from titles
    cross join asked
    where asked.letters <> '' and contains(titles.letters, asked.letters)
),

find_documents_rows as (
    select
        documents.doc_id,
        documents.title,
        documents.period,
        case when matches.step < 3 then 'id' when matches.step = 3 then 'title' else 'part of title' end
            as matched_by
    from matches
    join wake.documents as documents on documents.doc_id = matches.doc_id
    where matches.step = (select min(best.step) from matches as best)
    order by documents.period, documents.doc_id
)

from query_table(wake.require_collection(collection_id, 'find_documents_rows'));
