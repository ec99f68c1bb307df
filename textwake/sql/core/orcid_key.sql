-- An ORCID in any spelling, as `authors.orcid` has it: `0000-0000-0000-000X`. Null if there is none.
create or replace macro wake.orcid_key(written) as
nullif(
    regexp_replace(
        regexp_extract(regexp_replace(upper(written), '[- ]', '', 'g'), '\d{15}[\dX]'),
        '(....)(....)(....)(....)',
        '\1-\2-\3-\4'
    ),
    ''
);
