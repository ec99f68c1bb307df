-- One row per author, with the lead/lag bound at a one-sided confidence level of your choice.
create or replace temporary macro author_bounds(confidence := 0.95, k := 14, space := 'lsa') as table
with bounds as (
    select
        authors.author_id,
        authors.name,
        authors.n_documents,
        authors.mean,
        case when authors.lower_bound is not null then
            authors.padded_mean - t_quantile(confidence, authors.n_documents) * authors.standard_error
        end as lower_bound,
        authors.note
    from wake.author_lead_lag(k := k, space := space) as authors
)

-- With a parameter in `query_table`, DuckDB does not bind the query each time this macro is made.
from query_table(case
    when confidence > 0 and confidence < 1 then 'bounds'
    else error('confidence must be between 0 and 1, such as 0.95')
end);
