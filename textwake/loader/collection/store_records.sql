-- A document that is a file keeps its id and its checksum wherever the file lies.
insert into wake.stored_records by name
select
    (chunk.source_no::bigint << 36) + chunk.position as record_no,
    chunk.* exclude (contents),
    case when regexp_matches(chunk.text, '[\pL\pN]') then md5_number_lower(lower(chunk.text)) end
        as text_digest,
    md5_number_lower(left(chunk.text, 60)) as opening_digest,
    hash(case when chunk.file is null then chunk.id end, chunk.contents) as checksum
from (
    select
        *,
        -- An author's position is in `extra` too.
        hash(*columns(
            * exclude (source_no, position, id, problem, text_cuts, file, author_position)
        )) as contents
    from textwake_chunk
) as chunk;
