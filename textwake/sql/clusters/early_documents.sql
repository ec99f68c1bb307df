-- One row per cluster and early document, up to ten: those from about its `first_period` that its
-- later members follow most. Following by a document's own authors does not count. The macro's
-- `only_founders` (default false) spares the work for clusters that have no birth.
--
-- rank: 1 for the highest score.
-- n_followers: The later members that cite it, or have it among their 50 `tfidf` neighbors.
-- score: The sum of their votes: 1 for a citation, and 1 from each for its closest earlier member, 1/2
--   for the next, and so on.
-- is_founder: True if the cluster was born then. Those are the rows of `founders`.
create or replace macro wake.early_documents(
    only_founders := false, collection_id := '$collection'
) as table
with
topic_members as materialized (from wake.step_cluster_members),
topic_starts as materialized (
    select courses.cluster_id, courses.first_no, courses.is_born
    from wake.step_cluster_courses as courses
    where courses.is_born or not only_founders
),
topic_spans as materialized (from wake.step_early_spans('topic_members', 'topic_starts')),

all_votes as materialized (
    from wake.step_text_votes('topic_members', 'topic_spans')
    union all
    from wake.step_citation_votes('topic_members', 'topic_spans')
),

totals as (
    select
        votes.cluster_id,
        votes.source_no,
        count(distinct votes.doc_no) as n_followers,
        -- Decimals add up alike in any order, and so on any number of threads.
        sum(votes.vote::decimal(12, 9))::double as score
    from all_votes as votes
    anti join wake.step_self_links('all_votes') as own using (doc_no, source_no)
    group by votes.cluster_id, votes.source_no
),

best as (
    select totals.*, row_number() over (own order by totals.score desc, totals.source_no) as rank
    from totals
    window own as (partition by totals.cluster_id)
    qualify rank <= 10 and totals.score >= 0.1 * max(totals.score) over own
),

early_documents_rows as (
    select
        best.cluster_id,
        best.rank::integer as rank,
        corpus.doc_id,
        documents.title,
        documents.period,
        best.n_followers,
        best.score,
        starts.is_born as is_founder
    from best
    join topic_starts as starts on starts.cluster_id = best.cluster_id
    join wake.stored_corpus as corpus on corpus.doc_no = best.source_no
    join wake.documents as documents on documents.doc_id = corpus.doc_id
    order by best.cluster_id, best.rank
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'early_documents_rows'), wake.require_stage('clusters')
);

create or replace view wake.early_documents as
select * from wake.early_documents();
