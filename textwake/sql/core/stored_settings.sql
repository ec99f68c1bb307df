-- One row per fact about this database: its format version, its period, its fingerprints.
-- name: The setting.
-- value: Its value.
create table if not exists wake.stored_settings (
    name varchar primary key,
    value varchar not null
);
