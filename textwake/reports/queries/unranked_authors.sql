select note
from wake.unranked_authors
group by note
having count(*) = (
    select count(distinct author_id)
    from wake.authorships
    join wake.documents using (doc_id)
    where excluded is null
)
