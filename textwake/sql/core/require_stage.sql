-- True if the stage is current; otherwise an error that names the command to run.
create or replace macro wake.require_stage(stage_name) as (
    -- The error is raised inside the subquery, which runs even when the view has no rows to filter.
    select case bool_and(stages.is_current)
        when true then true
        else error(concat(
            'The stage ', stage_name,
            case when count(*) = 0 then ' has not run' else ' is out of date' end,
            ': run textwake analyze DB --only ', stage_name
        ))
    end
    from wake.stages as stages
    where stages.stage = stage_name
);
