-- Macros that last while references are read.

-- A paper may be cited by the year in which it went online, well before its volume was printed.
create temp macro textwake_most_years_off() as 2;

-- Old indexes cut a surname at this many letters.
create temp macro textwake_surname_letters() as 8;

-- A misspelt surname has at most one wrong letter in this many.
create temp macro textwake_letters_per_slip() as 3;

-- Only a block's most cited works take in others, which keeps the pairs few.
create temp macro textwake_main_works() as 10;

-- A book too may be cited with a volume, but hardly with this many.
create temp macro textwake_volumes_of_periodical() as 3;

-- In characters. Many works have a shorter title, such as "Editorial comment".
create temp macro textwake_telling_title() as 30;

create temp macro textwake_document_key(doc_id) as hash('document', doc_id);

-- Higher for a favored spelling, then for the more used. One number is far quicker to compare than
-- a list of criteria.
create temp macro textwake_preference(is_favored, n_uses, tie_breaker) as
(is_favored::bigint << 62) + (n_uses::bigint << 32) + (tie_breaker >> 32)::bigint;

-- The first three letters after any article.
create temp macro textwake_start(heading) as
substring(
    heading,
    case
        when heading ^@ 'The ' or heading ^@ 'THE ' then 5
        when heading ^@ 'An ' or heading ^@ 'AN ' then 4
        when heading ^@ 'A ' then 3
        else 1
    end,
    3
);

-- The words that Web of Science keeps when it abbreviates.
create temp macro textwake_main_words(heading) as
list_filter(
    string_split(textwake_words(replace(heading, '''s', '')), ' '),
    lambda word: word not in (
        'a', 'an', 'and', 'as', 'at', 'by', 'for', 'from', 'in', 'of', 'on', 'the', 'to', 'with',
        'd', 'de', 'del', 'der', 'des', 'di', 'du', 'en', 'et', 'l', 'la', 'le', 'les', 'und', 'y'
    )
);

-- A whole title outweighs the numbers, unless it is short.
create temp macro textwake_same_title(one, other) as
length(one) >= textwake_telling_title() and textwake_words(one) = textwake_words(other);

-- Each word abbreviates the other heading's, until either ends. To join a work with a volume or an
-- id of its own, two words must agree: the journal Archaeologies is not "Archaeologies of Memory".
create temp macro textwake_same_start(one, other, needs_two) as
list_transform(
    -- A list of one, so that each heading is folded once.
    [{'one': textwake_main_words(one), 'other': textwake_main_words(other)}],
    lambda words: least(len(words.one), len(words.other)) >= if(needs_two, 2, 1) and list_bool_and(
        list_transform(words.one, lambda word, i: word ^@ words.other[i] or words.other[i] ^@ word)
    )
)[1];
