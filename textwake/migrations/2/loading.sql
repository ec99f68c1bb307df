alter table wake.stored_sources add column copies varchar[];
alter table wake.stored_sources add column file_digest varchar;
alter table wake.stored_sources add column input_digest varchar;
alter table wake.stored_records add column text_cuts varchar[];
alter table wake.stored_records add column file varchar;

-- A text in a folder had its path, from that folder's name on, as its id.
update wake.stored_records as records
set file = sources.key || records.id[length(sources.name) + 1:]
from wake.stored_sources as sources
where records.source_no = sources.source_no
    and sources.format = 'text files'
    and starts_with(records.id, sources.name || '/');
