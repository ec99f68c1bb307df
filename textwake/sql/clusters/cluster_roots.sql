-- One row per cluster and root, up to ten: an older work that the cluster cites far more than the
-- rest of the collection does. A root is older than the cluster's median document, and is cited by
-- at least three of its documents, at three times the rate elsewhere. No one author wrote most of
-- those. Only documents that have references count.
-- rank: 1 for the work that most sets the cluster apart, by the log-likelihood ratio of the shares.
-- work_id: The work, as in `cited_works`.
-- label: The work's label.
-- year: The work's year; null if it is cited only by an id.
-- doc_id: The document that the work is; null for a work outside the collection.
-- n_citing: The number of the cluster's documents that cite it.
-- share: Their share of the cluster.
-- share_elsewhere: The share of all other documents that cite it.
create or replace view wake.cluster_roots as
with citing as materialized (
    select distinct cites.doc_id from wake.stored_references as cites
),

members as materialized (
    select members.doc_id, members.cluster_id, documents.year
    from wake.document_clusters as members
    join wake.stored_documents as documents using (doc_id)
    semi join citing using (doc_id)
),

sizes as (
    select
        members.cluster_id,
        count(*) as n_inside,
        (select count(*) from citing) - count(*) as n_outside,
        median(members.year) as median_year
    from members
    group by members.cluster_id
),

counts as (
    select members.cluster_id, cites.work_id, count(*) as n_citing
    from wake.stored_references as cites
    join members using (doc_id)
    -- Works are numbered from the most cited, and most are cited too seldom to need counting.
    where cites.work_id <= (select max(work_id) from wake.stored_cited_works where n_citing >= 3)
    group by all
    having count(*) >= 3
),

shares as (
    select
        counts.*,
        counts.n_citing / sizes.n_inside as share,
        (works.n_citing - counts.n_citing) / sizes.n_outside as share_elsewhere,
        works.n_citing / (sizes.n_inside + sizes.n_outside) as share_overall,
        sizes.n_inside,
        sizes.n_outside
    from counts
    join sizes using (cluster_id)
    join wake.stored_cited_works as works using (work_id)
    where sizes.n_outside > 0 and coalesce(works.year < sizes.median_year, true)
),

scored as materialized (
    select
        shares.*,
        list_sum(list_transform(
            [
                (n_inside, share, share_overall),
                (n_inside, 1 - share, 1 - share_overall),
                (n_outside, share_elsewhere, share_overall),
                (n_outside, 1 - share_elsewhere, 1 - share_overall)
            ],
            lambda cell: case when cell[2] > 0 then cell[1] * cell[2] * ln(cell[2] / cell[3]) end
        )) as log_ratio
    from shares
    -- Chance reaches this ratio once in a thousand times: half of chi-squared's 10.83.
    where shares.share >= 3 * shares.share_elsewhere and log_ratio >= 5.4
),

-- A team repeats its own reference list from paper to paper.
-- Materialized, or the planner pairs each cluster's works with all its documents first.
candidate_cites as materialized (
    select members.cluster_id, cites.work_id, cites.doc_id
    from wake.stored_references as cites
    join members using (doc_id)
    where cites.work_id in (select scored.work_id from scored)
),

inside_cites as materialized (
    select candidate_cites.*, scored.n_citing
    from candidate_cites
    join scored using (cluster_id, work_id)
),

members_authors as materialized (
    select members.doc_id, names.author_id, count(*) over own as n_documents
    from members
    join wake.authorships as names using (doc_id)
    window own as (partition by members.cluster_id, names.author_id)
),

habits as (
    select cites.cluster_id, cites.work_id
    from inside_cites as cites
    join members_authors as names using (doc_id)
    where 2 * names.n_documents > cites.n_citing
    group by cites.cluster_id, cites.work_id, cites.n_citing, names.author_id
    having 2 * count(*) > cites.n_citing
),

roots as (
    select
        scored.*,
        row_number() over (
            partition by scored.cluster_id order by scored.log_ratio desc, scored.work_id
        )::integer as rank
    from scored
    anti join habits using (cluster_id, work_id)
),

cluster_roots_rows as (
    select
        roots.cluster_id,
        roots.rank,
        roots.work_id,
        works.label,
        works.year,
        works.doc_id,
        roots.n_citing,
        roots.share,
        roots.share_elsewhere
    from roots
    join wake.cited_works as works using (work_id)
    where roots.rank <= 10
)

from wake.step_guarded('cluster_roots_rows', wake.require_stage('clusters'));
