-- One row per scored document and term that it has.
-- count: How often the term occurs in the title and text.
-- weight: `(1 + ln count) * idf`, scaled so that the document's weights have unit length. Summed
--   over two documents' shared terms, the products of their weights are their `tfidf` similarity.
create or replace view wake.document_terms as
with document_terms_rows as (
    select
        corpus.doc_id,
        terms.term,
        entries.count,
        entries.weight
    from wake.step_term_weights as entries
    join wake.stored_corpus as corpus on corpus.doc_no = entries.doc_no
    join wake.stored_terms as terms on terms.term_no = entries.term_no
)

from wake.step_guarded('document_terms_rows', wake.require_stage('terms'));
