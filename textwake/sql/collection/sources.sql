-- One row per file or table that was loaded.
-- name: Its name, without the folders above it.
-- format: What it was recognised as.
-- kind: What its rows are: `records`, `links` between documents, or `yearly` citation counts.
-- n_records: Its rows.
-- n_with_text: Its records that have a text.
-- n_damaged: Its records that could be read only in part; see `records.problem`.
-- n_references: The entries in its reference lists; for links and yearly counts, its rows.
-- n_resolved: Those that were matched to documents in the collection.
-- share_resolved: `n_resolved / n_references`.
-- first_counted_year: The first year that its yearly citation counts cover.
-- last_counted_year: The last such year.
-- parameters: The options that it was loaded with.
-- seconds: How long it took to read, plus its share of the time spent matching.
-- loaded_at: When it was loaded, in UTC.
create or replace view wake.sources as
select
    sources.name,
    sources.format,
    sources.kind,
    sources.n_records,
    sources.n_with_text,
    sources.n_damaged,
    sources.n_references,
    sources.n_resolved,
    sources.n_resolved / nullif(sources.n_references, 0) as share_resolved,
    sources.first_counted_year,
    sources.last_counted_year,
    sources.parameters,
    sources.seconds,
    sources.loaded_at
from wake.stored_sources as sources;
