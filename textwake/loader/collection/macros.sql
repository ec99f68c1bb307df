-- A title's words, without case, accents or punctuation.
create or replace temp macro textwake_words(title) as
trim(regexp_replace(lower(strip_accents(title)), '[^\pL\pN\pM]+', ' ', 'g'));
