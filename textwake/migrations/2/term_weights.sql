alter table wake.stored_corpus add column tfidf_norm float default 1;
alter table wake.stored_document_terms drop column weight;

update wake.stored_corpus as corpus set tfidf_norm = norms.norm
from (
    select entries.doc_no, sqrt(sum(((1 + ln(entries.count)) * terms.idf) ** 2)) as norm
    from wake.stored_document_terms as entries
    join wake.stored_terms as terms on terms.term_no = entries.term_no
    group by entries.doc_no
) as norms
where norms.doc_no = corpus.doc_no and norms.norm > 0;
