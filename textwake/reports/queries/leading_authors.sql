select name, n_documents, lower_bound
from wake.author_lead_lag
where lower_bound is not null
order by lower_bound desc, name
limit $top
