-- What the tests hold fixed. Documents of one title are a thread of mail or letters, unless the
-- title recurs over more periods than a thread lasts, as "Annual report" does.
with titled as (
    select
        corpus.doc_no,
        corpus.period_no,
        min(corpus.doc_no) over (partition by coalesce(documents.parent_id, documents.doc_id))
            as parent_no,
        venues.venue,
        bylines.author_id,
        coalesce(len(documents.keywords) > 0, false) as has_keywords,
        nullif(regexp_replace(lower(documents.title), '^((re|aw|fwd?):\s*)+', ''), '') as title
    from wake.stored_corpus as corpus
    join wake.documents as documents on documents.doc_id = corpus.doc_id
    left join wake.document_venues as venues on venues.doc_id = corpus.doc_id
    left join wake.stored_authorships as bylines
        on bylines.doc_id = coalesce(documents.parent_id, documents.doc_id) and bylines.position = 1
)

select
    dense_rank() over (order by venue) - 1 as venue_no,
    case when author_id is null then parent_no else min(doc_no) over (partition by author_id) end
        as author_no,
    has_keywords,
    parent_no,
    title is not null
        and parent_no > min(parent_no) over thread
        and max(period_no) over thread - min(period_no) over thread <= 1 as is_reply
from titled
window thread as (partition by title)
order by doc_no;
