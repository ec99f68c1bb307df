-- One row per cluster of the spherical k-means on the `tfidf` vectors, with its course over time.
-- An incomplete last period is left out of the trend, the peak and the birth.
--
-- cluster_id: The cluster's number, from 1, largest first.
-- label: A short name that no other cluster has, made of its heaviest words and phrases.
-- terms: The five heaviest terms of its centroid, with one form of each word.
-- share: Its share of all clustered documents.
-- cohesion: The mean cosine of its documents to its centroid.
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
create or replace view wake.clusters as
select
    clusters.cluster_id,
    clusters.label,
    clusters.terms,
    clusters.n_documents,
    clusters.n_documents / (select sum(c.n_documents) from wake.stored_clusters as c) as share,
    clusters.cohesion,
    clusters.trend,
    clusters.early_share,
    clusters.late_share,
    clusters.late_share - clusters.early_share as change,
    clusters.change_lower,
    clusters.change_upper,
    early.period as early_until,
    late.period as late_from,
    peak.period as peak_period,
    timeline.share as peak_share,
    birth.period as birth_period,
    clusters.birth_note
from wake.stored_clusters as clusters
left join wake.periods as early on early.period_no = clusters.early_until_no
left join wake.periods as late on late.period_no = clusters.late_from_no
left join wake.periods as peak on peak.period_no = clusters.peak_no
left join wake.periods as birth on birth.period_no = clusters.birth_no
left join wake.cluster_timeline as timeline
    on timeline.cluster_id = clusters.cluster_id and timeline.period = peak.period
where wake.require_stage('clusters')
order by clusters.cluster_id;
