-- One row per language found in the collection, and word that is ignored in it.
-- language: An ISO 639-1 code, or `any` for your own stop words.
-- word: The word, case-folded.
create or replace view wake.stop_words as
with stop_words_rows as (
    select
        lists.language,
        unnest(lists.words) as word
    from wake.stored_stop_lists as lists
)

from wake.step_guarded('stop_words_rows', wake.require_stage('terms'));
