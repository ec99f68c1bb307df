insert into wake.stored_sources by name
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
    coalesce(min(records.first_counted_year), (
        select min(year) from wake.stored_counts where source_no = $source_no
    )) as first_counted_year,
    coalesce(max(records.last_counted_year), (
        select max(year) from wake.stored_counts where source_no = $source_no
    )) as last_counted_year,
    $parameters as parameters,
    $seconds as seconds,
    timezone('UTC', now()) as loaded_at
from wake.stored_records as records
where records.source_no = $source_no;
