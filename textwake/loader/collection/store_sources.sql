-- The rows of the sources that are new, or whose names, places or options have changed.
insert into wake.stored_sources by name
select * exclude (is_new), timezone('UTC', now()) as loaded_at
from textwake_sources
where is_new;

update wake.stored_sources as stored
set
    key = given.key,
    copies = given.copies,
    name = given.name,
    digest = given.digest,
    n_records = given.n_records,
    parameters = given.parameters,
    file_digest = given.file_digest,
    input_digest = given.input_digest
from textwake_sources as given
where stored.source_no = given.source_no and not given.is_new;

update wake.stored_sources as stored
set
    n_with_text = coalesce(records.n_with_text, 0),
    n_damaged = coalesce(records.n_damaged, 0),
    first_counted_year = coalesce(records.first_year, counts.first_year),
    last_counted_year = coalesce(records.last_year, counts.last_year)
from textwake_sources as given
left join (
    select
        source_no,
        count(text_digest) as n_with_text,
        count(problem) as n_damaged,
        min(first_counted_year) as first_year,
        max(last_counted_year) as last_year
    from wake.stored_records
    group by source_no
) as records using (source_no)
left join (
    select source_no, min(year) as first_year, max(year) as last_year
    from wake.stored_counts
    -- A mistyped year in a table of counts must not stretch the years that it covers.
    where year between 1500 and year(current_date) + 1
    group by source_no
) as counts using (source_no)
where stored.source_no = given.source_no;
