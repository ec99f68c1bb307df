-- One row per author whom text scores cannot rank. Scores compare the documents of one period,
-- so someone who wrote all of a period is compared with nobody.
--
-- note: Why there is no ranking.
create or replace view wake.unranked_authors as
with scored as not materialized (
    select documents.doc_id, documents.period
    from wake.documents as documents
    where documents.excluded is null
),

sizes as (select scored.period, count(*) as n, min(scored.doc_id) as first_id from scored group by all),

-- Whoever wrote all of a period wrote its first document, so few authors need counting.
candidates as (
    select authorships.author_id
    from wake.authorships as authorships
    semi join sizes on sizes.first_id = authorships.doc_id
),

author_periods as (
    select
        authorships.author_id,
        sizes.period,
        count(distinct scored.doc_id) = any_value(sizes.n) as wrote_all
    from wake.authorships as authorships
    semi join candidates on candidates.author_id = authorships.author_id
    join scored on scored.doc_id = authorships.doc_id
    join sizes on sizes.period = scored.period
    group by authorships.author_id, sizes.period
),

collection as (
    select case
        when count(*) = 1 then 'All documents are in one period, so nobody can lead or lag.'
        when 2 * sum(sizes.n) filter (where sizes.period in (
            select author_periods.period from author_periods where author_periods.wrote_all
        )) > sum(sizes.n)
            then 'Most periods have a single author, whose mean is the same by construction.'
    end as note
    from sizes
)

select distinct authorships.author_id, collection.note
from wake.authorships as authorships
cross join collection
where collection.note is not null
union all
select author_periods.author_id, 'This author wrote all of their periods, so is compared with nobody.'
from author_periods
where (select collection.note is null from collection)
group by author_periods.author_id
having bool_and(author_periods.wrote_all);
