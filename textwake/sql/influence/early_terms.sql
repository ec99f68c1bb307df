-- One row per document and word or word pair, up to ten, that it used before most others did.
-- rank: 1 for the term that adds most to its wording.
-- term: The word, or the pair of adjacent words.
-- n_earlier: The earlier documents that have the term.
-- n_later: The later documents that have it: more than `n_earlier`, and at least two.
-- share: The term's share of the document's `wording` in `influence`, self-following included.
create or replace view wake.early_terms as
with early_terms_rows as (
    select
        corpus.doc_id,
        early.rank,
        concat_ws(' ', first_word.term, second_word.term) as term,
        early.n_earlier,
        early.n_later,
        early.uptake / totals.uptake as share
    from wake.stored_early_terms as early
    join wake.stored_corpus as corpus on corpus.doc_no = early.doc_no
    join wake.stored_influence as totals on totals.doc_no = early.doc_no
    join wake.stored_terms as first_word on first_word.term_no = early.term_no
    left join wake.stored_terms as second_word on second_word.term_no = early.second_term_no
)

from wake.step_guarded('early_terms_rows', wake.require_stage('influence'));
