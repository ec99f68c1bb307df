-- One row per scored document and term that it has. `tfidf` in analysis/text/terms.py is the same
-- rule. The weights would be half of the stored table's size.
-- count: How often the term occurs in the title and text.
-- weight: The term's part of the document's `tfidf` vector.
create or replace view wake.step_term_weights as
select
    entries.doc_no,
    entries.term_no,
    entries.count,
    ((1 + ln(entries.count)) * terms.idf / corpus.tfidf_norm)::float as weight
from wake.stored_document_terms as entries
join wake.stored_terms as terms on terms.term_no = entries.term_no
join wake.stored_corpus as corpus on corpus.doc_no = entries.doc_no;
