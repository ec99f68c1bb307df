-- One row per input or stage, with its state. A stage that read another state is out of date.
-- name: The input or stage.
-- fingerprint: Its state, as `stored_runs.inputs` has it.
create or replace view wake.step_fingerprints as
select replace(settings.name, 'fingerprint of ', '') as name, settings.value as fingerprint
from wake.stored_settings as settings
where starts_with(settings.name, 'fingerprint of ')
union all
-- Users change this in SQL, so its state cannot be stored. Stages read only its rows on keywords.
select
    'thesaurus',
    concat('thesaurus:', sum(md5_number_lower(concat(given.label, chr(31), given.replace_by))))
from wake.thesaurus as given
where coalesce(given.kind, 'keyword') = 'keyword'
    and wake.step_label_key(given.label) in (
        select wake.step_label_key(unnest([stored.spelling, stored.name]))
        from wake.stored_spellings as stored
        where stored.kind = 'keyword' and exists (from wake.thesaurus)
    );
