-- Each scored document that has keywords, with all of them in one text.

-- The authors' keywords or, failing those, an index's. Each is found by its one name, and also as
-- it is printed unless the thesaurus has made it something else.
with given as (
    select
        found.doc_id,
        found.is_from_index,
        [spellings.name, case when spellings.id = stored.id then stored.spelling end] as forms
    from wake.stored_document_spellings as found
    join wake.stored_spellings as stored using (spelling_no)
    left join wake.spellings as spellings using (spelling_no)
    where stored.kind = 'keyword'
    qualify found.is_from_index = min(found.is_from_index) over (partition by found.doc_id)
)

select
    corpus.doc_no,
    string_agg(distinct lower(named.form), ' | ' order by lower(named.form)) as keywords
from (select doc_id, unnest(forms) as form from given) as named
join wake.stored_corpus as corpus using (doc_id)
join wake.stored_documents as documents using (doc_id)
-- A text's keywords are read once, with its first passage.
where coalesce(documents.passage_no, 1) = 1
group by corpus.doc_no;
