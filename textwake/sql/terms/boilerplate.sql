-- One row per passage that is left out of the terms: a menu, footer, disclaimer, form, signature
-- or greeting. `documents.text` still has it.
-- passage: Its commonest version, as it was written.
-- n_documents: The number of scored documents that lost it, in any version.
-- kind: `passage` for a long one that recurs; `opening`, `greeting` or `closing` for a short
--   one at an edge; `name` for a name that letters are signed with.
-- doc_id: The first document with that version.
create or replace view wake.boilerplate as
with boilerplate_rows as (
    select
        passages.passage,
        passages.n_documents,
        passages.kind,
        corpus.doc_id
    from wake.stored_boilerplate as passages
    join wake.stored_corpus as corpus on corpus.doc_no = passages.doc_no
    order by passages.n_documents desc, passages.passage
)

from wake.step_guarded('boilerplate_rows', wake.require_stage('terms'));
