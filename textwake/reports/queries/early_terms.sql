with leaders as (
    $top_documents
)

select leaders.place, early.term, early.n_earlier, early.n_later
from leaders
join wake.early_terms as early using (doc_id)
where early.rank <= 5
order by leaders.place, early.rank
