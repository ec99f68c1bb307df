select measure, correlation, lower_bound, upper_bound, at_fixed_length, n_documents, basis
from wake.evaluation
where correlation is not null
order by correlation desc
