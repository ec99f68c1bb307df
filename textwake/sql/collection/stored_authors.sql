-- One row per person, before `author_corrections`.
-- name: The person's name.
-- orcid: The person's ORCID.
-- name_key: The key of that name.
-- is_group: True for a consortium or other group.
create table if not exists wake.stored_authors (
    author_id varchar not null,
    name varchar not null,
    orcid varchar,
    name_key varchar,
    is_group boolean not null
);
