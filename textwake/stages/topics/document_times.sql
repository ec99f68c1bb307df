-- The span in which each scored document is known to lie, in seconds: its day, month or year.
with spans as (
    select
        corpus.doc_no,
        coalesce(documents.date, make_date(documents.year, coalesce(documents.month, 1), 1))
            as first_day,
        case
            when documents.date is not null then documents.date
            when documents.month is not null then last_day(first_day)
            else make_date(documents.year, 12, 31)
        end as last_day
    from wake.stored_corpus as corpus
    join wake.stored_documents as documents on documents.doc_id = corpus.doc_id
)

select epoch(spans.first_day) as starts, epoch(spans.last_day + 1) as ends
from spans
order by spans.doc_no;
