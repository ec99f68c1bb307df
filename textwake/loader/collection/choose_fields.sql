-- Take the best of each field from the records of a document that has several.

insert into textwake_works by name
with merged as (
    select
        doc_id,
        arg_min(title, (standing, title = upper(title), length(title), checksum)) as title,
        arg_min(record_no, (text_digest is null, standing, -text_size, checksum)) as text_no,
        arg_min(text_digest, (standing, -text_size, checksum)) as text_digest,
        -- Nulls sort last, so of two times in one year the more exact wins.
        min({'year': year, 'month': month, 'day': day}) as time,
        arg_min(year, (is_draft, year)) as publication_year,
        arg_min(doi, (is_draft, standing, doi)) as doi,
        nullif(list_sort(list_distinct(flatten(list(outside_ids)))), []) as outside_ids,
        arg_min(venue, (standing, venue = upper(venue), -length(venue), venue)) as venue,
        arg_min(volume, (standing, checksum)) as volume,
        arg_min(first_page, (standing, checksum)) as first_page,
        arg_min(document_type, (standing, document_type)) as document_type,
        arg_min(keywords, (-len(keywords), checksum)) as keywords,
        arg_min(affiliations, (-len(affiliations), checksum)) as affiliations,
        nullif(list_sort(list_distinct(flatten(list(countries)))), []) as countries,
        arg_min(institutions, (institutions[1].is_unified is not true, -len(institutions), checksum))
            as institutions,
        arg_min(author_keywords, (-len(author_keywords), checksum)) as author_keywords,
        arg_min(index_keywords, (-len(index_keywords), checksum)) as index_keywords,
        arg_min(issn, (standing, issn)) filter (not is_draft) as issn,
        arg_min(corresponding_country, (standing, checksum)) as corresponding_country,
        arg_min(subject_categories, (standing, checksum)) as subject_categories,
        arg_min(funders, (-len(funders), checksum)) as funders,
        arg_min(language, (standing, checksum)) as language,
        arg_min(n_pages, (standing, checksum)) as n_pages,
        max(citation_count) as citation_count,
        list_reduce(
            list(extra order by checksum) filter (extra is not null),
            lambda a, b: json_merge_patch(a, b)::varchar
        ) as extra,
        arg_min(record_no, (
            not textwake_has_own_id(authors), coalesce(len(authors), 0) = 0, is_draft,
            -len(authors),
            -strlen(list_transform(authors, lambda person: person.name)::varchar), checksum
        )) as authors_no,
        nullif(list_sort(list_distinct(flatten(list(keywords) filter (is_plain)))), [])
            as own_keywords,
        nullif(list_sort(list_distinct(flatten(list(affiliations) filter (is_plain)))), [])
            as own_affiliations
    from textwake_versions
    where merged_by is not null
    group by doc_id
)

select
    merged.* exclude (
        time, keywords, author_keywords, affiliations, institutions, own_keywords, own_affiliations
    ),
    unnest(merged.time),
    with_text.opening_digest,
    -- A row for each keyword or institution adds up too.
    textwake_longer(merged.keywords, merged.own_keywords) as keywords,
    textwake_longer(merged.affiliations, merged.own_affiliations) as affiliations,
    textwake_longer(merged.author_keywords, merged.own_keywords) as author_keywords,
    case when coalesce(len(merged.own_affiliations), 0) < len(merged.affiliations)
        then merged.institutions
    end as institutions,
    -- A byline with the user's own ids outweighs a longer one.
    textwake_has_own_id(joined.authors) or (
        coalesce(len(joined.authors) > len(chosen.authors), false)
        and not textwake_has_own_id(chosen.authors)
    ) as has_joined_byline,
    case when has_joined_byline then joined.authors else chosen.authors end as authors
from merged
join wake.stored_records as chosen on chosen.record_no = merged.authors_no
join wake.stored_records as with_text on with_text.record_no = merged.text_no
left join textwake_joined as joined using (doc_id);

drop table textwake_joined;
