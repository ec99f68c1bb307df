-- One row per period. See `periods`.
-- period_no: Its number, from 0.
-- unit: Its length.
-- start_date: Its first day.
-- end_date: Its last day.
-- is_complete: False if the collection covers only part of it.
create table if not exists wake.stored_periods (
    period varchar not null,
    period_no integer not null,
    unit varchar not null,
    start_date date not null,
    end_date date not null,
    n_documents bigint not null,
    is_complete boolean not null
);
