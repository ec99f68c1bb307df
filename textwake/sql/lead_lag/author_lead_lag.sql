-- One row per author of a scored document, with the bound of Shaparenko et al.
-- The macro takes the same `k` and `space` as `lead_lag`.
--
-- name: The author's name.
-- n_documents: Their documents that have a lead/lag score.
-- mean: The mean of those scores.
-- padded_mean: The mean after adding one score of -1.
-- standard_error: The standard error of `padded_mean`.
-- lower_bound: `padded_mean - 2 * standard_error`. Null below three documents, or with a `note`.
-- note: Why this author cannot be ranked, if so.
create or replace macro wake.author_lead_lag(
    k := 14, space := 'lsa', collection_id := '$collection'
) as table
-- A text that is split into passages counts once, with their mean.
with whole_texts as (
    select coalesce(stored.parent_id, stored.doc_id) as doc_id, avg(scored.score) as score
    from wake.lead_lag(k := k, space := space) as scored
    join wake.stored_documents as stored on stored.doc_id = scored.doc_id
    group by all
),

scores as (
    select distinct authorships.author_id, documents.doc_id, documents.score
    from whole_texts as documents
    join wake.authorships as authorships on authorships.doc_id = documents.doc_id
),

-- One made-up document that lags completely, so that a few good ones are not enough.
padded as (
    select scores.author_id, scores.score, true as is_real from scores
    union all
    select distinct scores.author_id, -1, false from scores
),

summaries as (
    select
        padded.author_id,
        count(padded.score) - 1 as n_documents,
        avg(padded.score) filter (where padded.is_real) as mean,
        avg(padded.score) as padded_mean,
        sqrt(var_samp(padded.score) / count(padded.score)) as standard_error
    from padded
    group by padded.author_id
),

author_lead_lag_rows as (
    select
        summaries.author_id,
        authors.name,
        summaries.n_documents,
        summaries.mean,
        summaries.padded_mean,
        summaries.standard_error,
        case when summaries.n_documents >= 3 and unranked.note is null
            then summaries.padded_mean - 2 * summaries.standard_error
        end as lower_bound,
        unranked.note
    from summaries
    join wake.authors as authors on authors.author_id = summaries.author_id
    left join wake.unranked_authors as unranked on unranked.author_id = summaries.author_id
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'author_lead_lag_rows'), wake.require_stage('neighbors')
);

create or replace view wake.author_lead_lag as
select author_id, name, n_documents, mean, padded_mean, standard_error, lower_bound, note
from wake.author_lead_lag();
