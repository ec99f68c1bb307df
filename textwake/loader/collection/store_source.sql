-- A mistyped year in a table of counts must not stretch the years that it covers.
insert into wake.stored_sources by name
with counted as (
    select year
    from wake.stored_counts
    where source_no = $source_no and year between 1500 and year(current_date) + 1
)

select
    $source_no as source_no,
    $key as key,
    $name as name,
    $format as format,
    $kind as kind,
    $is_plain as is_plain,
    $extra_types as extra_types,
    $digest as digest,
    $n_records as n_records,
    count(records.text_digest) as n_with_text,
    count(records.problem) as n_damaged,
    coalesce(min(records.first_counted_year), (select min(year) from counted))
        as first_counted_year,
    coalesce(max(records.last_counted_year), (select max(year) from counted))
        as last_counted_year,
    $parameters as parameters,
    $seconds as seconds,
    timezone('UTC', now()) as loaded_at
from wake.stored_records as records
where records.source_no = $source_no;
