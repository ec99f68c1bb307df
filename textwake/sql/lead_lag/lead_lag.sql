-- One row per scored document: whether the texts most like it came after it or before it.
-- The macro takes `k` (1 to 50, default 14) and `space` (default `lsa`).
--
-- k_earlier: How many of its `k` nearest neighbors are in earlier periods.
-- k_later: How many are in later periods.
-- raw: `k_later - k_earlier`.
-- score: `raw` less the mean of its period, over `k`. Above zero it led. Null if the document
--   is alone in its period, or has no neighbors.
create or replace macro wake.lead_lag(
    k := 14, space := 'lsa', collection_id := '$collection'
) as table
with scored as (
    select corpus.doc_id, scores.k_earlier, scores.k_later, scores.raw, scores.score
    from wake.stored_corpus as corpus
    left join wake.step_lead_lag_scores('wake.stored_corpus', [k]) as scores
        on scores.doc_no = corpus.doc_no and scores.space = space
),

known as (select list(spaces.space order by spaces.space) as names from wake.spaces as spaces),

lead_lag_rows as (
    select
        documents.doc_id,
        documents.title,
        documents.year,
        documents.period,
        scored.k_earlier,
        scored.k_later,
        scored.raw,
        scored.score
    from scored
    join wake.documents as documents on documents.doc_id = scored.doc_id
    where (
        select case
            when k is null or k not between 1 and 50 or k <> round(k)
                then error('k must be a whole number from 1 to 50, the neighbors that are stored')
            when space is null or not list_contains(known.names, space)
                then error(concat(
                    'There is no space ', space, ': use one of ', array_to_string(known.names, ', '),
                    ', or add it with textwake analyze DB --vectors or --model'
                ))
            else true
        end
        from known
    )
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'lead_lag_rows'), wake.require_stage('neighbors')
);

create or replace view wake.lead_lag as
select doc_id, title, year, period, k_earlier, k_later, raw, score from wake.lead_lag();
