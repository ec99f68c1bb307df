-- One row per text score and baseline: how well it predicts citations within years, in this
-- collection. It has no rows without citations.
--
-- measure: `influence`, `lead/lag (SPACE)` for each space, or the baseline `length`. A backtest
--   adds the baseline `citations so far`.
-- correlation: The correlation between ranks by score and by citations, each taken within years.
-- lower_bound: The lower end of its 95% bootstrap interval.
-- upper_bound: The upper end.
-- at_fixed_length: The partial correlation, with the rank by length held fixed.
-- n_documents: The documents compared.
-- basis: The count of citations used, as in `evaluated_documents`.
create or replace view wake.evaluation as
-- Without citations to compare with, the neighbors need no counting.
with wanted as (from wake.stored_corpus where exists (from wake.evaluated_documents)),

measured as (
    select 'influence' as measure, documents.doc_id, documents.score
    from wake.influence as documents
    union all
    select 'lead/lag (' || spaces.space || ')', corpus.doc_id, scores.score
    from wake.step_lead_lag_scores('wanted', [14]) as scores
    join wake.spaces as spaces on spaces.space = scores.space
    join wake.stored_corpus as corpus on corpus.doc_no = scores.doc_no
    union all
    select 'length', corpus.doc_id, stored.n_tokens
    from wake.stored_influence as stored
    join wake.stored_corpus as corpus on corpus.doc_no = stored.doc_no
    union all
    select 'citations so far', impact.doc_id, impact.citations
    from wake.document_impact as impact
    where exists (from wake.stored_later_citations)
),

evaluation_rows as (
    select measure, correlation, lower_bound, upper_bound, at_fixed_length, n_documents, basis
    from wake.evaluate_scores(measured)
)

from wake.step_guarded('evaluation_rows', wake.require_stage('influence'));
