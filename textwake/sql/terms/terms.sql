-- One row per term: a word that is in at least two scored documents and is no stop word.
-- n_documents: The number of scored documents that have the term.
-- idf: Its inverse document frequency, `ln(scored documents / n_documents)`.
create or replace view wake.terms as
with terms_rows as (
    select
        terms.term,
        terms.n_documents,
        terms.idf
    from wake.stored_terms as terms
)

from wake.step_guarded('terms_rows', wake.require_stage('terms'));
