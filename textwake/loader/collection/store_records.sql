insert into wake.stored_records by name
select
    ($source_no::bigint << 36) + chunk.position as record_no,
    $source_no as source_no,
    chunk.*,
    case when regexp_matches(chunk.text, '[\pL\pN]') then md5_number_lower(lower(chunk.text)) end
        as text_digest,
    hash(*columns(chunk.* exclude (position, problem))) as checksum
from textwake_chunk as chunk;
