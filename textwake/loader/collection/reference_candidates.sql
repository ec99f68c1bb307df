-- Pair each printed reference that no id settled with the documents that it might mean. Every
-- pairing is a join on a selective key.

-- How each record might be cited. A name with no comma does not show which words are the surname,
-- so there is a row for each that might be.
create temp table textwake_targets as
with targets as (
    select
        matches.doc_id,
        records.doi is not null and not coalesce(records.is_preprint, false) as has_doi,
        shared.doi as shared_doi,
        records.year,
        textwake_number(records.volume) as volume,
        textwake_number(records.first_page) as page,
        ' ' || textwake_words(records.venue) as venue,
        textwake_phrases(textwake_title(records.title)) as title,
        records.authors[1].name as author,
        string_split(textwake_words(split_part(replace(author, '''', ''), ',', 1)), ' ') as words,
        string_split(textwake_words(author), ' ') as all_words
    from wake.stored_records as records
    join wake.stored_matches as matches using (record_no)
    left join textwake_shared_dois as shared using (doi)
    where records.year is not null
)

select
    * exclude (author, words, all_words),
    author is not null as has_author,
    case when len(all_words) > 1 then list_transform(all_words, lambda word: word[1]) end
        as initials,
    unnest(case
        when author is null then [null]
        when len(words) = 1 then [left(words[1], textwake_surname_letters())]
        else list_distinct(list_transform(
            [words[:1], words[-1:], words[-2:], words[-3:], words],
            lambda part: left(array_to_string(part, ''), textwake_surname_letters())
        ))
    end) as surname
from targets;

-- A table, so that the planner knows its size, and hashes the documents, which are far fewer.
create temp table textwake_unsettled as
select
    ref_no,
    year,
    volume,
    page,
    style = 'titled' or volume is null as may_have_title,
    style <> 'titled' and venue_start is not null as has_venue,
    -- A terse reference has its title, if any, in place of the venue.
    if(style = 'terse', venue_start, '') as title_start,
    opening
from textwake_printed
anti join textwake_found using (ref_no);

-- Documents that a reference could not tell apart are one row, with no `doc_id`. Otherwise a
-- thousand references to Wang in one volume would each be paired with a thousand documents.
create temp table textwake_candidates as
with places as (
    select * exclude (doc_id, title), textwake_only(doc_id) as doc_id
    from textwake_targets
    group by all
),

volumes as (
    select
        * exclude (doc_id, title, page),
        page is not null as has_page,
        textwake_only(doc_id) as doc_id
    from textwake_targets
    group by all
),

pages as (
    select
        * exclude (doc_id, title, volume),
        volume is not null as has_volume,
        textwake_only(doc_id) as doc_id
    from textwake_targets
    group by all
),

by_place as (
    select cited.ref_no, places.*
    from textwake_unsettled as cited
    join places using (year, volume, page)
),

by_place_in_another_year as (
    select cited.ref_no, places.*
    from textwake_unsettled as cited
    join places
        on places.volume = cited.volume
        and places.page = cited.page
        and left(places.surname, 2) = left(cited.opening, 2)
    where abs(cited.year - places.year) between 1 and textwake_most_years_off()
),

by_volume_alone as (
    select cited.ref_no, volumes.* exclude (has_page)
    from textwake_unsettled as cited
    join volumes
        on volumes.year = cited.year
        and volumes.volume = cited.volume
        and left(volumes.surname, 2) = left(cited.opening, 2)
    where cited.has_venue
        and starts_with(cited.opening, left(volumes.surname, 4))
        and (cited.page is null or not volumes.has_page)
),

by_page_alone as (
    select cited.ref_no, pages.* exclude (has_volume)
    from textwake_unsettled as cited
    join pages
        on pages.year = cited.year
        and pages.page = cited.page
        and left(pages.surname, 2) = left(cited.opening, 2)
    where cited.has_venue and (cited.volume is null or not pages.has_volume)
),

-- Folding a whole reference is dear, so only those are folded whose author and year occur here.
-- The key is one value, since a test of several columns under an `or` takes quadratic time.
openings as (
    select distinct hash(left(surname, 4), unnest([year - 1, year, year + 1]), title_start) as key
    from (select *, unnest([title[2], '']) as title_start from textwake_targets)
),

worth_folding as materialized (
    select ref_no
    from textwake_unsettled
    where may_have_title and (
        hash(opening, year, title_start) in (from openings)
        or hash(left(opening, 3), year, title_start) in (from openings)
        or hash(left(opening, 2), year, title_start) in (from openings)
    )
),

folded as materialized (
    select ref_no, year, opening, textwake_phrases(ref) as phrases
    from textwake_printed
    semi join worth_folding using (ref_no)
),

by_title as (
    select cited.ref_no, targets.* exclude (title), true as has_title
    from (select *, unnest(string_split(phrases, '|')) as phrase from folded) as cited
    join textwake_targets as targets
        on split_part(targets.title, '|', 2) = cited.phrase
        and left(targets.surname, 2) = left(cited.opening, 2)
    where cited.phrase <> ''
        and abs(cited.year - targets.year) <= 1
        and contains(cited.phrases, targets.title)
)

from by_place
union all by name
from by_place_in_another_year
union all by name
from by_volume_alone
union all by name
from by_page_alone
union all by name
from by_title;

drop table textwake_targets;
drop table textwake_unsettled;
