-- One row per cluster and founding document, up to ten: the `early_documents` of the clusters that
-- have a birth. For the others, `clusters.birth_note` says why not.
--
-- rank: 1 for the highest score.
-- n_followers: The later members that cite it, or have it among their 50 `tfidf` neighbors.
-- score: The sum of their votes, as in `early_documents`.
create or replace view wake.founders as
select
    early.cluster_id, early.rank, early.doc_id, early.title, early.period, early.n_followers, early.score
from wake.early_documents(only_founders := true) as early
order by early.cluster_id, early.rank;
