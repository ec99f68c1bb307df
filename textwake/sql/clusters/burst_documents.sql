-- One row for each of the first five documents that ever used a burst's term.
-- burst_id: The burst, as in `bursts` and `all_bursts`.
-- term: The word or pair.
-- rank: 1 for the first. Documents of one period that have no date are in order of their ids.
create or replace view wake.burst_documents as
with firsts as (
    select
        bursts.burst_id,
        bursts.term,
        generate_subscripts(bursts.first_doc_nos, 1) as rank,
        unnest(bursts.first_doc_nos) as doc_no
    from wake.stored_bursts as bursts
),

burst_documents_rows as (
    select firsts.burst_id, firsts.term, firsts.rank, corpus.doc_id, documents.title, documents.period
    from firsts
    join wake.stored_corpus as corpus on corpus.doc_no = firsts.doc_no
    join wake.documents as documents on documents.doc_id = corpus.doc_id
    order by firsts.burst_id, firsts.rank
)

from wake.step_guarded('burst_documents_rows', wake.require_stage('clusters'));
