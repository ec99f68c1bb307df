-- Macros that last for one load.

-- The words of a text, without case, accents or punctuation.
create or replace temp macro textwake_words(text) as
trim(regexp_replace(lower(strip_accents(text)), '[^\pL\pN\pM]+', ' ', 'g'));

-- A title without what indexes add: the mark of a retracted paper, before it or after it, and the
-- original title of a translated one. A notice, "Retraction: ...", is a work of its own.
create or replace temp macro textwake_title(title) as
regexp_replace(
    regexp_replace(
        title,
        '^[\[(]?(?:retracted|withdrawn)(?: article| chapter| paper)?(?: ?[:\])]| [-–—]) *'
        || '| *[\[(](?:retracted|withdrawn|publication with expression of concern)'
        || '\b[^()]*[\])]\.?$',
        '',
        'gi'
    ),
    '(\S) \[.{20,}\]$', '\1'
);

-- A name with its words run together, as old indexes print a compound surname.
create or replace temp macro textwake_letters(name) as
replace(replace(replace(lower(strip_accents(name)), ' ', ''), '-', ''), '''', '');

-- A volume, page or article number, however it is padded. Trimming is slow, and seldom needed.
create or replace temp macro textwake_number(printed) as
case
    when printed ^@ '0' or ends_with(printed, '.')
        then nullif(ltrim(lower(rtrim(printed, '.')), '0'), '')
    when printed <> '' then lower(printed)
end;

-- The value that all the rows of a group have; null if they differ, or one has none.
create or replace temp macro textwake_only(value) as
case when min(value) = max(value) and count(value) = count(*) then min(value) end;

-- A text as "|its|phrases|": letters alone, with a bar wherever a title might start or end.
create or replace temp macro textwake_phrases(text) as
regexp_replace(
    regexp_replace(
        lower(strip_accents(',' || text || ',')), '[^\pL\pN,.;?!()"“”\[\]]+', '', 'g'
    ),
    '[^\pL\pN]+', '|', 'g'
);

-- An author as one text: the name, then any ids, with control characters between them.
create or replace temp macro textwake_spelling(person) as
concat_ws(
    chr(31), replace(replace(person.name, chr(30), ' '), chr(31), ' '), 'orcid:' || person.orcid,
    person.source_id, if(person.is_group, 'group', null)
);

-- The id that the user gave an author, if any.
create or replace temp macro textwake_own_id(person) as
case when starts_with(person.source_id, 'own:') then person.source_id end;

create or replace temp macro textwake_has_own_id(authors) as
coalesce(list_bool_or([textwake_own_id(person) is not null for person in authors]), false);

-- The first list, unless the second is longer.
create or replace temp macro textwake_longer(ours, theirs) as
if(len(theirs) > len(ours), theirs, ours);
