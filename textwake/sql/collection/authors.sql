-- One row per person.
-- name: The fullest form in which the name was printed.
-- orcid: The person's ORCID, where a source gives it.
-- name_key: The name without accents, case or order, as the function `name_key` gives it.
-- is_group: True for a consortium or other group.
create or replace view wake.authors as
select authors.author_id, authors.name, authors.orcid, authors.name_key, authors.is_group
from wake.stored_authors as authors;
