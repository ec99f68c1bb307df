select measure, compared_with, correlation
from wake.stability
where correlation is not null
order by measure, compared_with
