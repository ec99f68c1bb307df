select stage, parameters, details
from wake.stages
where is_current
order by finished_at
