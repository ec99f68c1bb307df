-- A DOI in any spelling, as `documents.doi` has it: bare and in lower case. Null if there is none.
create or replace macro wake.doi_key(written) as
nullif(
    rtrim(
        regexp_extract(
            lower(coalesce(try(url_decode(written)), written)), '10\.\d{4,9}(\.\d+)*/\S+'
        ),
        '.,;'
    ),
    ''
);
