-- One row, if documents cite earlier ones in the collection: how often the first source inferred
-- from text is one that the document really cites.
-- n_documents: The analyzed documents that cite an analyzed document of an earlier period. The
--   figures hold for these alone.
-- first_source_cited: The share of them that cite their first source.
-- lower_bound: The lower end of its 95% Wilson interval.
-- upper_bound: The upper end.
-- any_source_cited: The share that cite at least one of their sources.
-- by_chance: The share expected if the first source were any document of an earlier period.
-- share_of_documents: `n_documents` as a share of all analyzed documents.
create or replace view wake.lineage_evaluation as
with cited as materialized (
    select
        own.doc_no,
        own.period_no,
        other.doc_no as cited_no,
        other.period_no < own.period_no as is_earlier
    from wake.citations as citations
    join wake.stored_corpus as own on own.doc_id = citations.citing_id
    join wake.stored_corpus as other on other.doc_id = citations.cited_id
),

starts as (
    select corpus.period_no, min(corpus.doc_no) as n_before
    from wake.stored_corpus as corpus
    group by corpus.period_no
),

citing as (
    select
        cited.doc_no,
        min(links.rank) as best_rank,
        count(*) filter (where cited.is_earlier) / any_value(starts.n_before) as chance
    from cited
    join starts on starts.period_no = cited.period_no
    left join wake.stored_lineage as links
        on links.doc_no = cited.doc_no and links.source_no = cited.cited_no
    group by cited.doc_no
    having bool_or(cited.is_earlier)
),

shares as (
    select
        count(*) as n,
        count(*) filter (where citing.best_rank = 1) / n as p,
        count(citing.best_rank) / n as p_any,
        avg(citing.chance) as chance,
        wake.step_wilson(count(*) filter (where citing.best_rank = 1), count(*), 1.96::double) as bounds
    from citing
),

lineage_evaluation_rows as (
    select
        shares.n as n_documents,
        shares.p as first_source_cited,
        greatest(shares.bounds.lower, 0) as lower_bound,
        least(shares.bounds.upper, 1) as upper_bound,
        shares.p_any as any_source_cited,
        shares.chance as by_chance,
        shares.n / (select count(*) from wake.stored_corpus) as share_of_documents
    from shares
    where shares.n > 0
)

from wake.step_guarded('lineage_evaluation_rows', wake.require_stage('influence'));
