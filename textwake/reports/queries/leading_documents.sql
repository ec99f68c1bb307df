with leaders as (
    $top_documents
)

select
    leaders.place as rank, leaders.doc_id, leaders.title, leaders.period,
    documents.venue, documents.doi,
    $byline as authors,
    leaders.score as influence, leaders.wording, leaders.following, leaders.momentum,
    leaders.n_followers, leaders.self_share, leaders.is_leader,
    lead_lag.score as lead_lag, lead_lag.k_earlier, lead_lag.k_later,
    leaders.citations, leaders.citation_percentile,
    -- A text's opening, unless that is boilerplate, and never more than half of it.
    case when not exists (
        from wake.boilerplate where contains(left(texts.text, 260), left(passage, 30))
    ) then left(texts.text, least(260, length(texts.text) // 2)) end as excerpt
from leaders
join wake.documents as documents using (doc_id)
left join wake.step_texts('leaders') as texts using (doc_id)
left join wake.lead_lag as lead_lag using (doc_id)
order by leaders.place
