select measure, compared_with, round(correlation, 2) as correlation
from wake.stability
where correlation is not null
order by measure, compared_with
