-- One row per `author_id` that is no longer in use, with the person to whom it now leads.
-- alias: The former id.
create table if not exists wake.stored_author_aliases (
    alias varchar not null,
    author_id varchar not null
);
