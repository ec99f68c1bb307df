-- Start `textwake_works` with the documents that have one record. Texts are large, so `text_no` only
-- points to the record that has the text.

create temp view textwake_versions as
select
    matches.doc_id,
    matches.merged_by,
    sources.is_plain,
    records.* exclude (text),
    strlen(records.text) as text_size,
    nullif(records.keywords, coalesce(records.index_keywords, [])) as author_keywords,
    coalesce(records.is_preprint, false) as is_draft,
    -- The lowest is the best: the user's own row, then the published version.
    2 * (not sources.is_plain)::integer + is_draft::integer as standing
from wake.stored_records as records
join wake.stored_matches as matches using (record_no)
join wake.stored_sources as sources using (source_no);

create temp table textwake_works as
select
    doc_id, title, record_no as text_no, text_digest, year, month, day, year as publication_year,
    doi, outside_ids, venue, volume, first_page, document_type, keywords, affiliations, countries,
    institutions, author_keywords, index_keywords, issn, corresponding_country, subject_categories,
    funders, language, n_pages, opening_digest,
    citation_count, extra, record_no as authors_no, authors, false as has_joined_byline
from textwake_versions
where merged_by is null;

-- Whether any document has several.
select exists (from wake.stored_matches where merged_by is not null);
