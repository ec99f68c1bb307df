-- One row per claim of `claims`, from `step_trend_claims`, and venue with documents in its two spans.
-- `members` names rows like those of `step_cluster_members`. Venues with under `least_documents` there
-- are too small to tell anything, and count as one venue, null, with the documents that have none.
-- n_earlier: The topic's documents in the venue in the earlier span.
-- total_earlier: All the venue's documents in that span.
-- n_later: The topic's documents in the venue in the later span.
-- total_later: All the venue's documents in that span.
create or replace macro wake.step_count_venues(members, claims, least_documents := 20) as table
with printed as (
    select outlets.venue, given.period_no, given.cluster_id, count(*) as n
    from query_table(members) as given
    join wake.stored_corpus as corpus on corpus.doc_no = given.doc_no
    left join wake.document_venues as outlets on outlets.doc_id = corpus.doc_id
    where given.cluster_id is not null
    group by all
),

-- "12th Conference on X, 2004" and "13th conference on X (2005)" are one venue.
spellings as (
    select
        printed.venue,
        regexp_replace(lower(printed.venue), '\b\d+(st|nd|rd|th)\b|\d{4}|[^\pL\d]', '', 'g') as series,
        sum(printed.n) as n
    from printed
    group by printed.venue
),

venues as (
    select
        spellings.venue,
        case when sum(spellings.n) over same >= least_documents
            then arg_min(spellings.venue, (-spellings.n, spellings.venue)) over same
        end as name
    from spellings
    window same as (partition by spellings.series)
),

cells as (
    select venues.name, printed.period_no, printed.cluster_id, sum(printed.n) as n
    from printed
    left join venues on venues.venue = printed.venue
    group by all
),

totals as (
    select cells.name, cells.period_no, sum(cells.n) as total from cells group by all
),

sides as (
    select
        given.cluster_id,
        given.claim,
        given.is_made,
        given.direction,
        totals.name,
        coalesce(sum(cells.n) filter (where not given.is_later), 0) as n_earlier,
        coalesce(sum(totals.total) filter (where not given.is_later), 0) as total_earlier,
        coalesce(sum(cells.n) filter (where given.is_later), 0) as n_later,
        coalesce(sum(totals.total) filter (where given.is_later), 0) as total_later
    from query_table(claims) as given
    join totals on totals.period_no = given.period_no
    left join cells
        on cells.cluster_id = given.cluster_id
        and cells.period_no = totals.period_no
        and cells.name is not distinct from totals.name
    group by all
)

select
    sides.cluster_id,
    sides.claim,
    sides.is_made,
    sides.direction,
    case when sides.total_earlier + sides.total_later >= least_documents then sides.name end as venue,
    sum(sides.n_earlier)::double as n_earlier,
    sum(sides.total_earlier)::double as total_earlier,
    sum(sides.n_later)::double as n_later,
    sum(sides.total_later)::double as total_later
from sides
group by all;
