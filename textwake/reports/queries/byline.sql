(
    select list(printed_name order by position) from wake.authorships
    -- The second test keeps DuckDB from listing the authors of every document.
    where doc_id = documents.doc_id and documents.doc_id is not null
)
