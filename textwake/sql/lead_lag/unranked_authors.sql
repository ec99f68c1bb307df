-- One row per author whom text scores cannot rank. Scores compare the documents of one period,
-- so someone who wrote all of a period is compared with nobody.
--
-- note: Why there is no ranking.
create or replace view wake.unranked_authors as
with scored as (
    select documents.doc_id, documents.period, count(*) over (partition by documents.period) as n
    from wake.documents as documents
    where documents.excluded is null
),

author_periods as (
    select
        authorships.author_id,
        count(distinct scored.doc_id) as n_documents,
        n_documents = any_value(scored.n) as wrote_all
    from wake.authorships as authorships
    join scored on scored.doc_id = authorships.doc_id
    group by authorships.author_id, scored.period
),

notes as (
    select
        author_periods.author_id,
        case
            when (select count(distinct scored.period) from scored) = 1
                then 'All documents are in one period, so nobody can lead or lag.'
            when (select 2 * sum(a.n_documents) filter (where a.wrote_all) > sum(a.n_documents)
                  from author_periods as a)
                then 'Most periods have a single author, whose mean is the same by construction.'
            when bool_and(author_periods.wrote_all)
                then 'This author wrote all of their periods, so is compared with nobody.'
        end as note
    from author_periods
    group by author_periods.author_id
)

select notes.author_id, notes.note from notes where notes.note is not null;
