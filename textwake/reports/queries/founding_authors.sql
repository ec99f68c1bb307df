select cluster_id, name
from wake.founding_authors
where rank <= 3
order by cluster_id, rank, name
