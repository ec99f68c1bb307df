-- Set each document's yearly citations beside those of the documents of its age.
insert into wake.stored_topic_citations by name
with observed as (
    select corpus.doc_no, documents.year as written, yearly.year, yearly.citations
    from wake.citations_by_year as yearly
    join wake.stored_corpus as corpus on corpus.doc_id = yearly.doc_id
    join wake.stored_documents as documents on documents.doc_id = yearly.doc_id
    where corpus.doc_no not in (select unnest($without_terms::integer[]))
),

levels as (
    select
        observed.written,
        observed.year,
        observed.citations,
        count(*) as n,
        sum(count(*)) over (same_age order by observed.citations desc) as n_as_cited,
        sum(count(*)) over same_age as n_all
    from observed
    group by observed.written, observed.year, observed.citations
    window same_age as (partition by observed.written, observed.year)
),

-- The cap is never above the second most cited document, nor so low that it hides small counts.
caps as (
    select
        levels.*,
        greatest(3, max(levels.citations) filter (where levels.n_as_cited > ceil(levels.n_all / 100))
            over (partition by levels.written, levels.year)) as cap
    from levels
),

ages as (
    select
        caps.written,
        caps.year,
        caps.cap,
        sum(caps.n * caps.citations) / sum(caps.n) as expected,
        sum(caps.n * least(caps.citations, caps.cap)) / sum(caps.n) as capped_expected
    from caps
    group by all
)

select
    observed.doc_no,
    observed.year,
    observed.citations,
    ages.expected,
    least(observed.citations, ages.cap) as capped,
    ages.capped_expected
from observed
join ages on ages.written = observed.written and ages.year = observed.year;
