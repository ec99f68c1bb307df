-- The rows that `rows_name` names, unless `requirement` raises an error: then that, under any filter.
create or replace macro wake.step_guarded(rows_name, requirement) as table
with guard as materialized (select nullif(requirement::varchar, 'true') as failure)

from query_table(rows_name)
where (select guard.failure is null from guard)
-- The optimizer drops a branch that it can prove empty, and the branch's test with it. Asking for a
-- document loaded since a stage ran would then give no rows instead of an error. So here is a second
-- branch with the same columns, which never has rows, but of which nothing can be proved.
union all
select unnest(cast_to_type(guard.failure, (select whole_row from query_table(rows_name) as whole_row)))
from guard
where guard.failure is not null;
