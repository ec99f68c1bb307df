-- The records, their mentions of authors, keywords and institutions, and their references.
select
    count(*),
    coalesce(sum(len(authors)), 0)
        + coalesce(sum(len(keywords)), 0)
        + coalesce(sum(len(index_keywords)), 0)
        + coalesce(sum(coalesce(len(institutions), len(affiliations))), 0),
    coalesce(sum(len(refs)), 0)
from wake.stored_records;
