-- One row per analyzed document and author who could follow themselves: one with several documents.
-- An author of over nine tenths of the collection is ignored, or one person's archive would have
-- no links left.
-- person: A hash of the `author_id`, which compares several times faster.
create or replace view wake.step_repeat_authors as
with written as materialized (
    select corpus.doc_no, hash(authorships.author_id) as person
    from wake.authorships as authorships
    join wake.stored_corpus as corpus on corpus.doc_id = authorships.doc_id
),

repeating as (
    select written.person
    from written
    group by written.person
    having count(*) between 2 and 0.9 * (select count(*) from wake.stored_corpus)
)

from written semi join repeating using (person);
