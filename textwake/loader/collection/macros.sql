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
