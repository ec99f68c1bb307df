-- One row per cluster and founding document, up to ten: the members from about its birth whom later
-- members follow most. A cluster without a birth has none, and `clusters.birth_note` says why.
--
-- rank: 1 for the highest score.
-- n_followers: The later members that have it among their 50 `tfidf` neighbors.
-- score: The sum of their votes: 1 from each for its closest earlier member, 1/2 for the next, and
--   so on.
create or replace view wake.founders as
select
    founders.cluster_id,
    founders.rank,
    corpus.doc_id,
    documents.title,
    documents.period,
    founders.n_followers,
    founders.score
from wake.stored_founders as founders
join wake.stored_corpus as corpus on corpus.doc_no = founders.doc_no
join wake.documents as documents on documents.doc_id = corpus.doc_id
where wake.require_stage('clusters')
order by founders.cluster_id, founders.rank;
