"""Tell the user what a load read, what it made of it, and what it left out and why."""

from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection.intake import Intake
from textwake.messages import counted, say

NOUNS = {"records": "record", "links": "link", "yearly": "yearly count"}
REASONS = {
    "no time": "with no date or year",
    "no text": "with no text",
    "title only": "with only a title",
    "stray date": "with a stray date, far from all the others",
    "time too coarse": "with a time too coarse for the period",
    "repeat": "with the same text as an earlier one",
}
MOST_PROBLEMS = 5


def describe_source(con: DuckDBPyConnection, intake: Intake) -> None:
    [(name, format, kind, n_records, n_damaged)] = con.execute(
        "select name, format, kind, n_records, n_damaged from wake.stored_sources "
        "where source_no = ?",
        [intake.source_no],
    ).fetchall()
    line = f"{name}: {counted(n_records, NOUNS[kind])} ({format})"
    if not intake.is_changed:
        line += ", already loaded"
    elif intake.n_replaced:
        line += f", in place of the {intake.n_replaced:,} loaded before"
    say(line)
    if n_damaged:
        problems = con.execute(
            """select position, problem from wake.stored_records
               where source_no = ? and problem is not null order by position limit ?""",
            [intake.source_no, MOST_PROBLEMS],
        ).fetchall()
        for position, problem in problems:
            say(f"  {name}, record {position}: {problem}")
        if n_damaged > MOST_PROBLEMS:
            say(f"  and {n_damaged - MOST_PROBLEMS:,} more: see the column problem of wake.records")


def describe_collection(con: DuckDBPyConnection) -> None:
    [(n_records, n_documents, n_authors, n_links)] = con.execute(
        """select (select count(*) from wake.stored_matches),
                  (select count(*) from wake.stored_documents),
                  (select count(*) from wake.authors),
                  (select count(*) from wake.stored_citations)"""
    ).fetchall()
    parts = [counted(n_documents, "document")]
    if n_records > n_documents:
        parts[0] += f" from {n_records:,} records"
    parts += [counted(n, noun) for n, noun in ((n_authors, "author"), (n_links, "citation")) if n]
    say(f"The collection has {', '.join(parts)}.")
    describe_scoring(con)
    _describe_references(con)
    _describe_corrections(con)


def describe_scoring(con: DuckDBPyConnection) -> None:
    for unit, first, last, n_scored in con.execute(
        "select unit, min(period), max(period), sum(n_documents) from wake.periods group by unit"
    ).fetchall():
        span = f"all in {first}" if first == last else f"from {first} to {last}"
        say(f"  {n_scored:,} to score, by {unit}, {span}")
    for reason, n, n_titles in con.execute(
        """select excluded, count(*), count_if(not has_text) from wake.stored_documents
           group by excluded order by excluded is not null, count(*) desc, excluded"""
    ).fetchall():
        if reason:
            say(f"  {n:,} excluded from text scores, {REASONS[reason]}")
        elif n_titles:
            say(f"  {n_titles:,} scored by title alone, since most have no text")


def _describe_references(con: DuckDBPyConnection) -> None:
    for kind, given, resolved in con.execute(
        """select kind, sum(n_references), sum(n_resolved) from wake.sources
           where n_references > 0 group by kind order by kind"""
    ).fetchall():
        noun = "reference" if kind == "records" else NOUNS[kind]
        say(
            f"  {resolved:,} of {counted(given, noun)} ({resolved / given:.1%}) "
            "matched to documents in the collection"
        )
    query = "select count(*) from wake.stored_yearly_citations where basis = 'source'"
    if n := database.scalar(con, query):
        say(f"  {counted(n, 'document')} with yearly citations, as their sources count them")


def _describe_corrections(con: DuckDBPyConnection) -> None:
    idle = con.execute(
        """select name from wake.author_corrections
           except select name from wake.corrected_authorships order by name"""
    ).fetchall()
    for (name,) in idle[:MOST_PROBLEMS]:
        say(f"  the correction of {name!r} in wake.author_corrections applies to no one")
