-- A title's words, without case, accents or punctuation.
create or replace temp macro textwake_words(title) as
trim(regexp_replace(lower(strip_accents(title)), '[^\pL\pN\pM]+', ' ', 'g'));

create or replace temp macro textwake_spelling(person) as
concat(
    translate(person.name, chr(30) || chr(31), '  '), chr(31), person.orcid, chr(31),
    person.source_id, chr(31), if(person.is_group, 'group', '')
);
