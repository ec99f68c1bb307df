-- `rows_name`, if the macro that asks belongs to the same collection as this one; otherwise an
-- error. A macro reads its caller's `wake`, whichever database it is stored in, so each asks.
-- Each write puts a new id here and in those macros, since a copy of the file has the old one. They
-- pass the answer to `query_table`, which makes the test as the query is bound, whatever its filter.
-- They hold the id as a last parameter, which spares DuckDB binding them when they are created.
create or replace macro wake.require_collection(id, rows_name) as
case
    when id = '$collection' then rows_name
    else error(
        'This macro belongs to another attached database than the one in use: query its view, or '
        || 'switch to that database with use, or put its wake first on the search_path'
    )
end;
