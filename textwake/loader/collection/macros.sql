-- Macros that last for one load.

-- The words of a text, without case, accents or punctuation.
create or replace temp macro textwake_words(text) as
trim(regexp_replace(lower(strip_accents(text)), '[^\pL\pN\pM]+', ' ', 'g'));

-- Scopus adds the original title of a translated paper in brackets.
create or replace temp macro textwake_title(title) as
regexp_replace(title, '(\S) \[.{20,}\]$', '\1');

-- A text as "|its|phrases|": letters alone, with a bar wherever a title might start or end.
create or replace temp macro textwake_phrases(text) as
regexp_replace(
    regexp_replace(lower(strip_accents(',' || text || ',')), '[^\pL\pN,.;?!()"“”\[\]]+', '', 'g'),
    '[^\pL\pN]+', '|', 'g'
);

create or replace temp macro textwake_spelling(person) as
concat(
    replace(replace(person.name, chr(30), ' '), chr(31), ' '), chr(31), person.orcid, chr(31),
    person.source_id, chr(31), if(person.is_group, 'group', '')
);
