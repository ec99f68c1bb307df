"""Decide which printed names are the same person."""

from duckdb import DuckDBPyConnection


def store_people(con: DuckDBPyConnection) -> None:
    con.execute(
        """delete from wake.stored_authorships; delete from wake.stored_authors;
        insert into wake.stored_authorships
        select doc_id, position, lower(person.name), person.name from (
            select doc_id, unnest(authors) as person, generate_subscripts(authors, 1) as position
            from textwake_works join wake.stored_records on record_no = authors_no)
        where person.name is not null;
        insert into wake.stored_authors
        select author_id, min(printed_name), null, author_id, false
        from wake.stored_authorships group by author_id"""
    )
