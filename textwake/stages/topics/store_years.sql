-- A sum's variance is that of its documents about the topic's rate, or Poisson's if that is larger.
-- The squares are multiplied out, so that one pass is enough.
insert into wake.stored_topic_years by name
with parts as (
    select
        weights.topic_id,
        yearly.year,
        weights.n_tokens::double as n,
        weights.weight as w,
        n * yearly.citations as nc,
        w * yearly.citations as wc,
        w * yearly.expected as we
    from wake.stored_topic_citations as yearly
    join wake.stored_document_topics as weights on weights.doc_no = yearly.doc_no
    where weights.model = 'tiot'
),

sums as (
    select
        parts.topic_id,
        parts.year,
        sum(parts.w) as n_documents,
        sum(parts.n) as tokens,
        sum(parts.nc) as token_citations,
        sum(parts.wc) as citations,
        sum(parts.we) as expected,
        token_citations / tokens as rate,
        citations / nullif(expected, 0) as ratio,
        sum(nc * nc) - 2 * rate * sum(nc * n) + rate ^ 2 * sum(n * n) as token_variance,
        sum(wc * wc) - 2 * ratio * sum(wc * we) + ratio ^ 2 * sum(we * we) as variance,
        sum(n * n) / tokens as poisson_token_unit,
        sum(w * w) / n_documents as poisson_unit
    from parts
    group by parts.topic_id, parts.year
)

select
    sums.topic_id,
    sums.year,
    sums.n_documents,
    sums.tokens,
    sums.token_citations,
    greatest(sums.token_variance / nullif(sums.token_citations, 0), sums.poisson_token_unit)
        as token_unit,
    sums.citations,
    sums.expected,
    greatest(sums.variance / nullif(sums.citations, 0), sums.poisson_unit) as unit
from sums;
