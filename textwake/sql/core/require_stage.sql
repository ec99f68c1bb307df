-- True if the stage is current; otherwise an error that names the command to run.
create or replace macro wake.require_stage(stage_name) as
case (select stages.is_current from wake.stages as stages where stages.stage = stage_name)
    when true then true
    when false then error(
        'The stage ' || stage_name || ' is out of date: run textwake analyze DB --only '
        || stage_name
    )
    else error(
        'The stage ' || stage_name || ' has not run: run textwake analyze DB --only ' || stage_name
    )
end;
