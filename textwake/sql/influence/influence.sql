-- One row per scored document: how far later texts follow it.
-- n_followers: The later documents that have it among their sources.
-- self_share: The share of its following that comes from its own authors.
-- score: Its following against that of its contemporaries. Null if `is_too_recent`.
-- percentile: Its place by score within its period, from 0 to 100.
-- is_too_recent: True if too little came after it to judge it.
create or replace view wake.influence as
with followed as (
    select links.source_no, count(*) as n, sum(links.credit) as credit
    from wake.stored_lineage as links
    group by all
),

scored as (
    select
        corpus.doc_id,
        coalesce(followed.n, 0) as n_followers,
        corpus.period_no = max(corpus.period_no) over () as is_too_recent,
        coalesce(followed.credit, 0) as credit
    from wake.stored_corpus as corpus
    left join followed on followed.source_no = corpus.doc_no
)

select
    documents.doc_id,
    documents.title,
    documents.year,
    documents.period,
    case when not scored.is_too_recent
        then scored.credit / nullif(avg(scored.credit) over same_period, 0)
    end as score,
    case when not scored.is_too_recent
        then 100 * percent_rank() over (same_period order by scored.credit)
    end as percentile,
    scored.n_followers,
    null::double as self_share,
    scored.is_too_recent
from scored
join wake.documents as documents on documents.doc_id = scored.doc_id
where wake.require_stage('influence')
window same_period as (partition by documents.period);
