-- Every name on every document. `spellings` holds what each of the document's records says of the
-- author in that place, the chosen record first, as one text that is quick to group.

create temp table textwake_names as
with bylines as (
    select
        works.doc_id,
        works.authors_no,
        works.year,
        works.authors,
        -- Negative numbers, so that they differ from those which stand for co-authors. "UNIV OSLO"
        -- is "University of Oslo". Twenty at most, since each of a thousand authors has a copy.
        list_transform(
            coalesce(records.affiliations, [])[:20],
            lambda name: -1 - (
                hash(regexp_replace(lower(name), 'univ\pL*|\b(?:of|the|de)\b|\PL', '', 'g')) >> 1
            )::bigint
        ) as institutions
    from textwake_works as works
    join wake.stored_records as records on records.record_no = works.authors_no
),

chosen as (
    select
        * exclude (authors),
        unnest(authors) as person,
        generate_subscripts(authors, 1) as position
    from bylines
),

-- Where a byline was joined from a row for each author, the other records are its other rows.
other_records as (
    select
        works.doc_id,
        unnest(records.authors) as person,
        generate_subscripts(records.authors, 1) as position
    from wake.stored_matches as matches
    join textwake_works as works using (doc_id)
    join wake.stored_records as records using (record_no)
    where matches.merged_by is not null
        and records.record_no <> works.authors_no
        and not works.has_joined_byline
),

others as (
    select
        doc_id,
        position,
        array_to_string(list_sort(list(distinct textwake_spelling(person))), chr(30)) as spellings
    from other_records
    where person.name is not null
    group by doc_id, position
)

select
    row_number() over (order by chosen.doc_id, chosen.position) - 1 as mention_no,
    chosen.authors_no as doc_no,
    chosen.doc_id,
    chosen.position,
    coalesce(chosen.year, 0) as year,
    chosen.institutions,
    chosen.person.name as printed_name,
    concat_ws(chr(30), textwake_spelling(chosen.person), others.spellings) as spellings
from chosen
left join others using (doc_id, position)
where chosen.person.name is not null;

-- Which of those names each `author_id` of an earlier load stood for.
create temp table textwake_former_names as
with old as (
    select old.author_id, aliases.doc_id, old.position, old.printed_name
    from wake.stored_authorships as old
    join wake.stored_aliases as aliases on aliases.alias = old.doc_id
),

unchanged as (
    select old.author_id, new.mention_no
    from old
    join textwake_names as new using (doc_id, position, printed_name)
),

-- The list of authors was reordered, respelt or split in another way: the likest name is taken.
changed as (
    select
        old.author_id,
        arg_max(
            new.mention_no,
            (
                new.printed_name = old.printed_name,
                contains(new.printed_name, old.printed_name)
                or contains(old.printed_name, new.printed_name),
                new.position = old.position,
                -new.position
            )
        ) as mention_no
    from (from old anti join textwake_names using (doc_id, position, printed_name)) as old
    join textwake_names as new using (doc_id)
    where new.position = old.position
        or contains(new.printed_name, old.printed_name)
        or contains(old.printed_name, new.printed_name)
    group by old.author_id, old.doc_id, old.position
),

current as (from unchanged union all from changed)

select author_id, mention_no, false as is_alias from current
union all
select former.alias, current.mention_no, true
from wake.stored_author_aliases as former
join current using (author_id);

-- A correction must go on applying to the names that its id stood for, so those are not split.
create temp view textwake_mentions as
with corrected as (
    select former.mention_no
    from textwake_former_names as former
    semi join wake.author_corrections as corrections on corrections.name = former.author_id
)

select names.*, names.mention_no in (from corrected) as is_corrected
from textwake_names as names;
