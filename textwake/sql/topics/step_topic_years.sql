-- One row per TIOT topic and year in which any of its documents was observed.
-- year: The year of the citations.
-- n_documents: The sum of the observed documents' weights.
-- tokens: The sum of their tokens in the topic: the paper's E.
-- token_citations: The sum of tokens times citations: the paper's S.
-- token_unit: The size of one independent event in `token_citations`: its variance over its mean.
-- citations: The sum of weight times citations.
-- expected: The sum of weight times expected citations.
-- unit: The size of one independent event in `citations`.
create or replace view wake.step_topic_years as
-- A sum's variance is that of its documents about the topic's rate, or Poisson's if that is larger.
-- The squares are multiplied out, so that one pass is enough.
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
    join wake.step_topic_weights as weights on weights.doc_no = yearly.doc_no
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
