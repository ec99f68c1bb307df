-- One row per word, phrase or keyword whose share of the documents rose or fell by more than chance
-- among all that were tested, strongest first.
-- term: The phrase, in lower case. A singular includes its plural.
-- n_documents: The scored documents that have it, as in `term_timeline`.
-- trend: `rising` or `fading`.
-- strength: The trend in standard errors, among texts of like length and venue; less for a slight
--   change, and for a phrase that titles and keywords seldom have.
-- early_share: Its share of the documents up to `early_until`.
-- late_share: Its share of the documents from `late_from` on.
-- early_until: The period that ends about the first third of the documents. The same in every row.
-- late_from: The period that starts about the last third. The same in every row.
-- variants: Its near-repeats, which are not listed: acronyms, parts and longer forms.
-- cluster_id: The topic with most of its documents, after `topic_corrections`. Null if most are in
--   hidden topics, and while the clusters are not current.
create or replace view wake.term_trends as
with sampled as (
    select trends.term, unnest(trends.sample) as doc_no
    from wake.stored_term_trends as trends
),

by_cluster as (
    select sampled.term, members.cluster_id, count(*) as n
    from sampled
    join wake.step_cluster_members as members on members.doc_no = sampled.doc_no
    where 'clusters' in (select stages.stage from wake.stages as stages where stages.is_current)
    group by sampled.term, members.cluster_id
),

homes as (
    select
        by_cluster.term,
        arg_min_null(by_cluster.cluster_id, (-by_cluster.n, by_cluster.cluster_id)) as cluster_id
    from by_cluster
    group by by_cluster.term
),

term_trends_rows as (
    select
        trends.term,
        trends.n_documents,
        trends.trend,
        trends.strength,
        trends.early_share,
        trends.late_share,
        trends.early_until,
        trends.late_from,
        trends.variants,
        homes.cluster_id
    from wake.stored_term_trends as trends
    left join homes on homes.term = trends.term
    order by trends.strength desc, trends.term
)

from wake.step_guarded('term_trends_rows', wake.require_stage('phrases'));
