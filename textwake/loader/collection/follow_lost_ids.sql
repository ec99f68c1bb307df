-- An id once issued may be gone from the records, because a file was corrected or removed. It
-- follows another id of its document, or else a mark of its content that just one new document has.

-- What a document is known by when its id has gone, the best first. A file may be read or cleaned
-- differently the next time: a text then keeps its first line, and a title may gain a subtitle.
create temp macro textwake_marks(title, text_digest, opening_digest, year, place) as
list_transform(
    [
        ('whole', text_digest::varchar),
        ('whole', nullif(textwake_words(title), '') || concat(' ', year)),
        ('partial', opening_digest || concat(' ', year)),
        ('partial', nullif(textwake_words(split_part(title, ': ', 1)), '') || concat(' ', year)),
        ('partial', place || year),
        ('undated', nullif(textwake_words(split_part(title, ': ', 1)), ''))
    ],
    lambda pair, rank: {'rank': rank, 'kind': pair[1], 'mark': md5_number_lower(pair[2])}
);

insert into textwake_aliases by name
with lost as (
    select old.alias, old.doc_id as old_id
    from wake.stored_aliases as old
    anti join textwake_aliases using (alias)
    where old.was_issued
),

by_id as (
    select
        old.doc_id as old_id,
        arg_min(new.doc_id, (old.alias <> old.doc_id, new.doc_id)) as doc_id
    from wake.stored_aliases as old
    join textwake_aliases as new using (alias)
    where old.doc_id in (select old_id from lost)
    group by old.doc_id
),

lost_marks as (
    select
        doc_id as old_id,
        year,
        venue || ' ' || volume || ' ' || first_page as place,
        unnest(textwake_marks(title, text_digest, opening_digest, year, place), recursive := true)
    from wake.stored_documents
    where doc_id in (select old_id from lost)
),

new_records as (
    select records.record_no, matches.doc_id
    from wake.stored_records as records
    join wake.stored_matches as matches using (record_no)
    anti join wake.stored_aliases as old on old.alias = matches.doc_id
),

new_marks as (
    select
        doc_id,
        venue || ' ' || volume || ' ' || first_page as place,
        unnest(textwake_marks(title, text_digest, opening_digest, year, place), recursive := true)
    from wake.stored_records
    join new_records using (record_no)
),

successors as (
    select rank, mark, textwake_only(doc_id) as doc_id from new_marks group by rank, mark
),

-- Many texts or titles may open alike, so a partial mark must also be unique among those lost.
-- A title alone is only for a document that had no year to compare.
telling_marks as (
    from lost_marks
    where kind <> 'undated' or year is null
    qualify kind = 'whole' or count(*) over (partition by rank, mark) = 1
),

by_content as (
    select telling_marks.old_id, arg_min(successors.doc_id, rank) as doc_id
    from telling_marks
    join successors using (rank, mark)
    group by telling_marks.old_id
)

select lost.alias, coalesce(by_id.doc_id, by_content.doc_id) as doc_id
from lost
left join by_id using (old_id)
left join by_content using (old_id)
where coalesce(by_id.doc_id, by_content.doc_id) is not null;

drop macro textwake_marks;
