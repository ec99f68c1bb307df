-- Read every distinct reference into its parts, whether or not it is to a document here.

-- One row per reference in a record. There are millions, so they are held as numbers.
create temp table textwake_uses as
select
    records.source_no,
    textwake_document_key(matches.doc_id) as citing_key,
    hash(unnest(records.refs)) as ref_key
from wake.stored_records as records
join wake.stored_matches as matches using (record_no);

-- One row per distinct reference, which is an id or printed. A part that it lacks is null.
-- style: `terse` for Web of Science's, else `untitled` or `titled`. Null for an id.
-- author: The first author, surname first, as printed.
-- opening: The first four letters of that name.
-- heading: What follows the names, up to the numbers: the title, or else the venue.
-- heading_start: Its first three letters after any article, in lower case.
-- venue_start: The venue's first letter; with a title, that of the phrase before the volume.
-- venue: Only in an untitled reference: a terse one's is its heading, and a titled one's unclear.
-- page: The first page or the article number.
-- dois: Web of Science may give several.
-- is_anonymous: As "[Anonymous]" and "[No title captured]" are.
-- place_key: A place is a volume and a page. With the year and the first letters of author and
--   venue, it tells one work from all others.
create temp table textwake_refs as
with refs as materialized (
    select
        ref,
        count(*)::integer as n_uses,
        case when contains(ref, ', ') then
            try_cast(substring(ref, instr(ref, ',') + 2, 4) as integer)
        end as terse_year
    from (select unnest(refs) as ref from wake.stored_records)
    group by ref
),

-- "Clay AB, 1999, J FIELD ARCHAEOL, V26, P41", or "ARTN 1045" in place of the page.
terse_parts as (
    select
        *,
        string_split(ref, ', ') as parts,
        starts_with(parts[4], 'V') as has_volume,
        if(has_volume, parts[5], parts[4]) as place
    from refs
    where terse_year is not null
),

terse as (
    select
        ref,
        n_uses,
        'terse' as style,
        parts[1] as author,
        terse_year as year,
        lower(left(parts[3], 1)) as venue_start,
        parts[3] as heading,
        case when has_volume then substring(parts[4], 2) end as volume,
        case
            when place ^@ 'P' or place ^@ 'p' then substring(place, 2)
            when place ^@ 'ARTN ' or place ^@ 'UNSP ' then substring(place, 6)
        end as page
    from terse_parts
),

-- Scopus and most others: "Clay, A.B., Title (1999) Journal, 26 (1), pp. 41-50", with the year
-- here or there, and "art. no. 1045" or a bare "1045" in place of the pages.
full_parts as (
    select
        *,
        regexp_replace(left(ref, 60), '^(\p{Lu}\.[ -]?)+', '') as from_surname,
        regexp_extract(ref, '\((\d{4})[a-z]?\)', 1) as bracketed_year,
        regexp_extract(
            ref,
            ', (\d+)(?: ?\([^()]*\)|, [\d-]+)?'
            || '(?:, pp?\. |, [Aa]rt(?:\.|icle) (?:[Nn]o\. )?| ?: ?)(\w+)',
            ['volume', 'page']
        ) as labelled,
        -- A bare number of up to three digits may be the issue.
        regexp_extract(
            ref, ', (\d+)(?:, \d{1,3})??(?:, ([A-Za-z]+\d+|\d{4,}))?, \(\d{4}\)', ['volume', 'page']
        ) as bare,
        -- With no title, the venue is all that stands between the names and the volume.
        regexp_extract(
            ref,
            '^(?:[^,]+,? (?:\p{Lu}\.[ -]?)+, )+(?:[Ee]t al\.?, )?(?:\(\d{4}\) )?([^,()]+), (\d+)\b',
            ['venue', 'volume']
        ) as untitled,
        regexp_replace(
            ref,
            '^(?:(?:[^,( ]+ ){0,3}[^,( ]+,? (?:\p{Lu}\.?[ -]?)+, (?:Jr\.?, )?)*'
            || '(?:[Ee]t al\.?,? )?(?:\(\d{4}\) )?',
            ''
        ) as after_names
    from refs
    where terse_year is null and contains(ref, ' ')
),

in_full as (
    select
        ref,
        n_uses,
        if(untitled.venue = '', 'titled', 'untitled') as style,
        regexp_extract(from_surname, '^[^,]*(?:, \p{Lu}\.)?') as author,
        try_cast(coalesce(
            nullif(bracketed_year, ''),
            regexp_extract(ref, '[ (](1[6-9]\d\d|20\d\d)[a-z]?(?:[.,;:)]|$)', 1)
        ) as integer) as year,
        nullif(untitled.venue, '') as venue,
        coalesce(nullif(labelled.volume, ''), nullif(bare.volume, ''), untitled.volume) as volume,
        coalesce(nullif(labelled.page, ''), bare.page) as page,
        lower(regexp_extract(
            split_part(ref, ', ' || volume, 1), '(?:.*(?:, |\(\d{4}\) ))?(?:The )?(.)', 1
        )) as venue_start,
        regexp_replace(after_names, '(?:\(\d{4}[a-z]?\)|, (?:,|\d|pp?\. )).*', '') as heading
    from full_parts
),

ids as (
    select ref, n_uses from refs where not contains(ref, ' ')
),

folded as (
    select
        * replace (textwake_number(volume) as volume, textwake_number(page) as page),
        left(textwake_letters(left(author, 10)), 4) as opening
    from (from terse union all by name from in_full union all by name from ids)
)

select
    *,
    hash(ref) as ref_key,
    lower(textwake_start(heading)) as heading_start,
    coalesce(opening ^@ '[', true) as is_anonymous,
    case when volume is not null and page is not null then
        hash(left(opening, 3), year, volume, page, venue_start)
    end as place_key,
    case when contains(ref, '10.') then list_filter(
        list_transform(
            list_filter(
                string_split(substring(ref, instr(ref, '10.')), ' '), lambda word: word <> 'DOI'
            ),
            lambda word: wake.doi_key(word)
        ),
        lambda doi: doi is not null
    ) else [] end as dois
from folded;

create temp view textwake_keyed as
select rowid as ref_no, * replace (if(style = 'terse', heading, venue) as venue) from textwake_refs;

create temp view textwake_printed as
from textwake_keyed where style is not null;
