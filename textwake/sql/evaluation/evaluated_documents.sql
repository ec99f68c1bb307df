-- One row per document against whose citations the text scores are checked: those that have an
-- influence score and a known count. It has no rows if none of them is cited.
-- year: The year of publication, within which documents are compared.
-- citations: The citations to be predicted. In a backtest, those that came afterwards.
-- n_tokens: The length of its title and text, in terms.
-- basis: The count used, as in `document_impact`. In a backtest it is `later yearly` for a source's
--   yearly counts, `later collection` for links from later documents or, with neither to go by,
--   `present count` for a source's total, which includes the early citations.
create or replace view wake.evaluated_documents as
with outcomes as (
    select later.doc_id, documents.publication_year as year, later.citations, later.basis
    from wake.stored_later_citations as later
    join wake.documents as documents on documents.doc_id = later.doc_id
    union all
    select impact.doc_id, impact.year, impact.citations, impact.basis
    from wake.document_impact as impact
    where impact.citations is not null
        and 'backtest until' not in (select settings.name from wake.stored_settings as settings)
),

evaluated_documents_rows as (
    select outcomes.doc_id, outcomes.year, outcomes.citations, stored.n_tokens, outcomes.basis
    from outcomes
    join wake.stored_corpus as corpus on corpus.doc_id = outcomes.doc_id
    join wake.stored_influence as stored on stored.doc_no = corpus.doc_no
    where stored.unscored is null
    qualify max(outcomes.citations) over () > 0
)

from wake.step_guarded('evaluated_documents_rows', wake.require_stage('influence'));
