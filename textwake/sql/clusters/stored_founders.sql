-- One row per cluster and founding document. See `founders`.
-- rank: 1 for the most followed.
-- n_followers: The later members that have it among their neighbors.
-- score: The sum of their votes.
create table if not exists wake.stored_founders (
    cluster_id integer not null,
    rank integer not null,
    doc_no integer not null,
    n_followers bigint not null,
    score double not null
);
