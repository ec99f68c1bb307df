-- One row per period from the first scored document to the last, empty periods included.
-- period_no: Its number, from 0.
-- unit: The same in every row: `year`, `quarter`, `month`, `week` or `day`.
-- start_date: Its first day.
-- end_date: Its last day.
-- n_documents: Its scored documents: those that are not `excluded`.
-- is_complete: False for a last period that the collection evidently covers only in part.
create or replace view wake.periods as
select
    periods.period,
    periods.period_no,
    periods.unit,
    periods.start_date,
    periods.end_date,
    periods.n_documents,
    periods.is_complete
from wake.stored_periods as periods;
