-- Give each printed reference the candidate with the best evidence. One that fits two documents
-- equally well is left unresolved.

-- From the strongest to the weakest.
create temp macro textwake_strength(evidence) as
list_position(
    ['title', 'author and place', 'another year', 'misspelt author', 'part of the place'], evidence
);

insert into textwake_found
with cited as (
    select
        *,
        lower(strip_accents(author)) as name,
        textwake_letters(author) as letters,
        -- An index may have Kuehn where a reference has Kühn.
        textwake_letters(regexp_replace(lower(author), '[äöü]', '\0e', 'g')) as letters_with_e,
        list_transform(string_split(textwake_words(author), ' ')[2:], lambda word: word[1])
            as initials
    from textwake_printed
    where ref_no in (select ref_no from textwake_candidates)
),

compared as (
    select
        cited.ref_no,
        target.doc_id,
        cited.style,
        target.has_title,
        -- A short surname must be a whole word: Li is not Lin.
        coalesce(
            starts_with(cited.letters, nullif(target.surname, '')) and (
                length(target.surname) > 3
                or cited.name[length(target.surname) + 1] not between 'a' and 'z'
                or cited.name[:length(target.surname)] <> target.surname
            ),
            false
        ) as same_author,
        len(cited.initials) = 0 or coalesce(list_has_any(target.initials, cited.initials), true)
            as same_initial,
        -- Reviews and abstracts share a page, so the page alone is not enough.
        coalesce(
            cited.letters ^@ '[anon'
            or cited.letters_with_e ^@ nullif(target.surname, '')
            or levenshtein(left(cited.letters, length(target.surname)), target.surname)
                <= length(target.surname) // textwake_letters_per_slip(),
            false
        ) or not target.has_author as near_author,
        -- An abbreviated name fits if each of its words starts one of the venue's.
        coalesce(list_bool_and(list_transform(
            string_split(textwake_words(cited.venue), ' '),
            lambda word: contains(target.venue, ' ' || left(word, 3))
        )), false) as same_venue,
        cited.year = target.year as same_year,
        cited.volume = target.volume as same_volume,
        cited.page = target.page as same_page
    from textwake_candidates as target
    join cited using (ref_no)
    -- A reference with another DOI than the document's is to another work.
    where len(cited.dois) = 0 or not target.has_doi or list_contains(cited.dois, target.shared_doi)
),

-- A place is a volume and a page.
judged as (
    select
        *,
        same_volume and same_page as same_place,
        coalesce(same_page or same_volume, same_page, same_volume, true) as may_be_same_place,
        case
            when has_title then case when same_author and may_be_same_place then 'title' end
            when same_place and same_author and same_year then 'author and place'
            when same_place and same_author and (same_venue or style <> 'terse') then 'another year'
            when same_place and near_author and same_year and same_venue then 'misspelt author'
            when same_author and same_initial and same_year and same_venue then 'part of the place'
        end as evidence
    from compared
),

best as (
    select ref_no, doc_id, evidence
    from judged
    where evidence is not null
    qualify rank() over (
        partition by ref_no
        order by textwake_strength(evidence), not same_year, same_page is not true, not same_venue
    ) = 1
)

select ref_no, min(doc_id), if(any_value(evidence) = 'title', 'title', 'page')
from best
group by ref_no
having textwake_only(doc_id) is not null;

drop macro textwake_strength;
drop table textwake_candidates;
