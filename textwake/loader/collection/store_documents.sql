-- Place each document in its period, and say why it has no scores if it has none.

create temp table textwake_placed as
with placed as (
    select
        works.doc_id,
        works.year,
        works.month,
        works.day,
        calendar.period,
        case
            when unscored.reason = 'left out' then unscored.reason
            when calendar.year is null then 'no time'
            else coalesce(unscored.reason, calendar.excluded)
        end as excluded,
        coalesce(works.text_digest, md5_number_lower(lower(works.title))) as digest
    from textwake_works as works
    left join textwake_unscored as unscored using (doc_id)
    left join textwake_calendar as calendar
        on calendar.year = works.year
        and calendar.month is not distinct from works.month
        and calendar.day is not distinct from works.day
),

repeated as (
    select digest, arg_min(doc_id, (year, month, day, doc_id)) as first_id
    from placed
    where excluded is null
        and digest in (select digest from placed group by digest having count(*) > 1)
    group by digest
)

select
    placed.doc_id,
    placed.period,
    coalesce(placed.excluded, case when repeated.first_id <> placed.doc_id then 'repeat' end)
        as excluded
from placed
left join repeated using (digest);

delete from wake.stored_documents;

insert into wake.stored_documents by name
select
    works.* exclude (day, authors_no, authors, has_joined_byline),
    try(make_date(works.year, works.month, works.day)) as date,
    placed.period,
    works.text_digest is not null as has_text,
    placed.excluded
from textwake_works as works
join textwake_placed as placed using (doc_id);

-- The fingerprint of all that the text stages read: venues and first authors show what is a
-- signature. A sum does not depend on the order of rows.
select md5(concat(count(*), ' ', sum(md5_number_lower(concat_ws(
    chr(31), works.doc_id, coalesce(works.title, ''), works.text_digest, works.year, works.month,
    works.day, placed.period, placed.excluded, coalesce(works.venue, ''), works.authors[1].name
)))))
from textwake_works as works
join textwake_placed as placed using (doc_id);
