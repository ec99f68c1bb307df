-- One row per scored document that has the phrase, as whole words, in its title, text or keywords.
-- Letter case, accents and hyphens make no difference, and a singular also finds its plural.
-- period_no: The document's period, as in `periods`.
create or replace macro wake.phrase_documents(phrase, collection_id := '$collection') as table
with phrase_documents_rows as (
    select texts.doc_id, texts.period_no
    from wake.stored_search_texts as texts
    cross join wake.step_phrase_forms([phrase::varchar]) as asked
    where contains(texts.words, asked.as_typed) or contains(texts.words, asked.as_plural)
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'phrase_documents_rows'), wake.require_stage('phrases')
);
