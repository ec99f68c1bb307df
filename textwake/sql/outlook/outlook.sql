-- One row per document of the last two years, ranked by the citations to expect in the next three.
-- It has no rows unless the method passed its test on this collection: `outlook_backtest` says why.
-- score: From 0 to 100: about the percentile by those citations to expect within its year.
-- rank: The place by score within its year, from 1.
-- citations: Its citations so far, as in `citations_by_year`.
create or replace view wake.outlook as
with outlook_rows as (
    select
        stored.doc_id,
        documents.year,
        documents.title,
        -- Near the middle this is 50 + 100 * forecast. It bends so as to stay in range without ties.
        100 / (1 + exp(-4 * stored.forecast::double)) as score,
        row_number() over (
            partition by documents.year order by stored.forecast desc, stored.doc_id
        ) as rank,
        stored.citations
    from wake.stored_outlook as stored
    join wake.stored_documents as documents on documents.doc_id = stored.doc_id
    where not stored.is_backtest
        and (select backtest.is_given from wake.outlook_backtest as backtest)
)

from wake.step_guarded('outlook_rows', wake.require_stage('outlook'));
