-- One row per burst. See `all_bursts`.
-- burst_id: The burst's number.
-- term: The word or pair.
-- start_no: The number of its first period.
-- end_no: The number of its last period.
-- strength: Kleinberg's weight.
-- n_outside: The documents that use the term before or after the burst.
-- first_doc_nos: The first documents that use the term, as in `stored_corpus`.
-- left_out: Why it is not in `bursts`.
create table if not exists wake.stored_bursts (
    burst_id integer not null,
    term varchar not null,
    start_no integer not null,
    end_no integer not null,
    strength double not null,
    n_documents bigint not null,
    n_outside bigint not null,
    cluster_id integer not null,
    first_doc_nos integer[] not null,
    left_out varchar
);
