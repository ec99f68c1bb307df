-- One row per cluster and author of one of its `early_documents`. The macro takes its option.
-- rank: 1 for the first. Authors are in the order of their best documents, so that those of the first
--   document lead, then by score, then as printed.
-- name: The author's name.
-- n_documents: The author's early documents in this cluster.
-- score: The sum of their scores.
-- document_rank: The rank of the author's best early document.
-- is_founder: True if the cluster was born then. Those are the rows of `founding_authors`.
create or replace macro wake.early_authors(
    only_founders := false, collection_id := '$collection'
) as table
with credits as (
    select
        early.cluster_id,
        early.is_founder,
        early.rank,
        early.score,
        authorships.author_id,
        min(authorships.position) as position
    from wake.early_documents(only_founders) as early
    join wake.authorships as authorships on authorships.doc_id = early.doc_id
    group by all
),

totals as (
    select
        credits.cluster_id,
        credits.is_founder,
        credits.author_id,
        count(*) as n_documents,
        round(sum(credits.score), 9) as score,
        min(credits.rank) as document_rank,
        arg_min(credits.position, credits.rank) as position
    from credits
    group by all
),

early_authors_rows as (
    select
        totals.cluster_id,
        row_number() over (
            partition by totals.cluster_id
            order by totals.document_rank, totals.score desc, totals.position, totals.author_id
        ) as rank,
        totals.author_id,
        authors.name,
        totals.n_documents,
        totals.score,
        totals.document_rank,
        totals.is_founder
    from totals
    join wake.authors as authors on authors.author_id = totals.author_id
    order by totals.cluster_id, rank
)

from query_table(wake.require_collection(collection_id, 'early_authors_rows'));

create or replace view wake.early_authors as
select * from wake.early_authors();
