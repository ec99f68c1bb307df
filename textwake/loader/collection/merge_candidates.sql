-- Find the records that share an id or a title with another. No other record can merge.

create temp table textwake_records as
-- PubMed's update files, which are numbered, revise and delete the records of earlier ones. A
-- record that is no longer in force becomes no document.
with versions as (
    select
        records.record_no,
        records.document_type,
        records.position,
        sources.name,
        list_filter(records.outside_ids, lambda id: id ^@ 'pmid:')[1] as pmid
    from wake.stored_records as records
    join wake.stored_sources as sources using (source_no)
    where sources.format = 'PubMed XML' and pmid is not null
),

superseded as (
    select record_no
    from versions
    qualify document_type = 'deleted citation' or row_number() over (
        partition by pmid order by parse_filename(name) desc, name desc, position desc
    ) > 1
),

-- A record with no id gets one from its content. Where that content is slight, equal rows of one
-- source may well be different things, so they are numbered.
described as (
    select
        records.record_no,
        records.source_no,
        records.id,
        list_filter([records.id, records.doi], lambda id: id is not null)
            || list_sort(coalesce(records.outside_ids, [])) as ids,
        case when len(ids) = 0 then 'doc:' || left(md5(json_array(
            records.title, records.text_digest, records.year, records.month, records.day,
            records.authors, records.venue, records.volume, records.first_page, records.extra
        )), 16) end as content_id,
        -- No text, and a title of under five words.
        records.text_digest is null and coalesce(records.title not like '% % % % %', true)
            as is_slight,
        records.checksum,
        case when (select not bool_and(is_plain) from wake.stored_sources where kind = 'records')
            then nullif(textwake_words(textwake_title(records.title)), '')
        end as title_words
    from wake.stored_records as records
    anti join superseded using (record_no)
),

numbered as (
    select
        record_no,
        row_number() over (partition by source_no, content_id order by checksum) as copy_no
    from described
    where content_id is not null and is_slight
    qualify copy_no > 1
)

select
    described.record_no,
    case
        when described.content_id is null then described.ids
        else [concat_ws('-', described.content_id, numbered.copy_no)]
    end as ids,
    described.title_words
from described
left join numbered using (record_no);

with keys as (
    select record_no, hash(unnest(list_distinct(ids))) as key from textwake_records
    union all
    select record_no, hash(replace(title_words, ' ', '')) from textwake_records
    where title_words is not null
),

shared as (
    select key from keys group by key having count(*) > 1
)

select
    records.record_no,
    described.ids,
    records.id,
    records.doi,
    described.title_words,
    records.year,
    records.authors[1].name,
    records.volume,
    records.first_page,
    records.text_digest,
    hash(records.title, records.text_digest, records.year, records.month, records.day),
    -- In mail or minutes one writer uses one heading many times, and so does an inventor.
    sources.is_plain or sources.format like '%patent%',
    regexp_matches(records.document_type, 'chap|book.?section|in.?(book|coll)', 'i') is true,
    coalesce(records.is_preprint, false),
    case when records.text is null then sources.format || records.last_counted_year end
from wake.stored_records as records
join textwake_records as described using (record_no)
join wake.stored_sources as sources using (source_no)
where records.record_no in (select record_no from keys semi join shared using (key))
order by described.ids, records.checksum, sources.format;
