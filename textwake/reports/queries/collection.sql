select count(*) as n_documents, min(period) as first_period, max(period) as last_period
from wake.documents
