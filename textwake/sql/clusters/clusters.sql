-- One row per cluster of the spherical k-means on the `tfidf` vectors, with its course over time.
-- `topic_corrections` are applied. An incomplete last period is left out of the trend, the peak and
-- the birth.
--
-- cluster_id: The cluster's number, which it keeps through updates. A fresh start numbers them from
--   1, largest first. A topic that you define has seven digits.
-- label: A short name that no other cluster has, made of its heaviest words and phrases.
-- terms: The five heaviest terms of its centroid, with one form of each word.
-- share: Its share of the documents in all clusters that are not hidden.
-- cohesion: The mean cosine of its documents to the centroid. Null for a topic that you defined.
-- trend: `rising`, `fading`, `peaked` (it rose, then fell), `dipped` (it fell, then rose), or
--   `steady` if no change is shown. Null if there is only one period.
-- early_share: Its share of the documents up to `early_until`.
-- late_share: Its share of the documents from `late_from` on.
-- change: The late share minus the early share.
-- change_lower: The lower end of the interval for `change`. The intervals of all clusters hold
--   together with 95% confidence.
-- change_upper: The upper end of that interval.
-- early_until: The last period of the collection's first quarter.
-- late_from: The first period of its last quarter.
-- peak_period: The period in which the cluster's share is most surely high.
-- peak_share: Its share of that period.
-- birth_period: The period in which its share starts a lasting rise; null if there is none.
-- birth_note: Why there is no birth, and so no founder.
-- is_robust: True for a trend, other than `steady`, that is worth quoting: it holds with the mix of
--   venues fixed, without any one period, on ten documents or more, and in most runs of k-means
--   (in all, if `recurrence` is under 0.5). Its topic is a subject, not a way of writing.
-- change_within_venues: `change` with the mix of venues held fixed. Null if no venue is large
--   enough to tell.
-- trend_note: What explains a trend that is not robust, such as the venues that entered.
-- first_period: Its beginning: its birth, or else the first period in which it has a real presence.
-- recurrence: How firmly it recurs, from 0 to 1: its mean Jaccard overlap with its closest cluster
--   in each run of k-means. Null for a topic that you defined.
create or replace view wake.clusters as
with sizes as (
    select
        members.cluster_id,
        count(*) as n_documents,
        -- Decimals add up alike in any order, and so on any number of threads.
        avg(members.similarity::decimal(9, 8)) as cohesion
    from wake.step_cluster_members as members
    where members.cluster_id is not null
    group by members.cluster_id
),

clusters_rows as (
    select
        sizes.cluster_id,
        curated.label,
        curated.terms,
        sizes.n_documents,
        sizes.n_documents / sum(sizes.n_documents) over () as share,
        sizes.cohesion,
        courses.trend,
        courses.early_share,
        courses.late_share,
        courses.late_share - courses.early_share as change,
        courses.change_lower,
        courses.change_upper,
        courses.early_until,
        courses.late_from,
        courses.peak_period,
        courses.peak_share,
        case when courses.is_born then beginning.period end as birth_period,
        courses.birth_note,
        coalesce(courses.trend <> 'steady' and courses.trend_note is null, false) as is_robust,
        courses.change_within_venues,
        courses.trend_note,
        beginning.period as first_period,
        found.recurrence
    from sizes
    join wake.step_curated_clusters as curated on curated.part_id = sizes.cluster_id
    join wake.step_cluster_courses as courses on courses.cluster_id = sizes.cluster_id
    left join wake.stored_clusters as found on found.cluster_id = sizes.cluster_id
    left join wake.stored_periods as beginning on beginning.period_no = courses.first_no
    order by sizes.cluster_id
)

from wake.step_guarded('clusters_rows', wake.require_stage('clusters'));
