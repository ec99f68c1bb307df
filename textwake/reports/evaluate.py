"""How well the text scores predict this collection's citations, and how far they agree."""

from contextlib import closing

from duckdb import DuckDBPyConnection

from textwake import database
from textwake.messages import counted
from textwake.printing import Section, Summary
from textwake.reports.copies import Copies
from textwake.reports.prose import percent

BASES = {
    "source": "the citation counts that the sources give",
    "yearly": "the sum of the sources' yearly counts",
    "collection": "citations inside the collection",
    "later yearly": "the sources' yearly counts after {until}",
    "later collection": "citations from the collection's documents after {until}",
    "present count": "today's citation counts, which include any made up to {until}",
}
GAPS = {
    "undercited": "Led in text, but little cited",
    "overcited": "Much cited, but little followed in text",
}
# Each is built on `influence`, which is then computed once.
SLOW_VIEWS = ("evaluation", "group_evaluation", "stability", *GAPS)


def summarize(con: DuckDBPyConnection) -> Summary:
    with closing(Copies(con)) as copies:
        con = copies.connection_to(SLOW_VIEWS)
        sections = [_prediction(con), _groups(con), _first_sources(con)]
        sections += [_outlook(con), _stability(con)]
        sections += [_gaps(con, view, title) for view, title in GAPS.items()]
    return Summary([section for section in sections if section.rows or section.note])


def _prediction(con: DuckDBPyConnection) -> Section:
    title, until = "Correlation with citations", database.setting(con, "backtest until")
    found = con.execute(
        """select measure, correlation, lower_bound, upper_bound, at_fixed_length, n_documents,
               basis
           from wake.evaluation order by correlation desc, measure"""
    ).fetchall()
    if not found:
        if database.scalar(con, "select bool_and(is_too_recent) from wake.stored_influence"):
            note = "Every document is too recent to be scored: load a longer span of time."
        elif until:
            note = f"No scored document was cited after {until}, as far as the collection shows."
        else:
            note = "No scored document is cited. To compare, run textwake load DB --citations FILE."
        return Section(title, note=note)
    columns = ["measure", "correlation", "lower_bound", "upper_bound", "at_fixed_length"]
    note = (
        "Rank correlations within years, with 95% bootstrap intervals, among the documents that "
        "have an influence score.\n"
        "A score is worth as much as it adds to the baseline, which is length alone.\n"
        f"Compared with {BASES[found[0][-1]].format(until=until)}."
    )
    return Section(title, [*columns, "n_documents"], [row[:-1] for row in found], note)


def _groups(con: DuckDBPyConnection) -> Section:
    query = "from wake.group_evaluation order by n_groups desc, kind"
    found = Section.of("Rankings of groups", con.execute(query))
    if not found.rows:
        return found
    notes = ["Rank correlations between groups' influence and their citations so far."]
    notes += [
        f"The ranking of {kind} shows no clear agreement: do not read it as who leads."
        for kind, *_, agrees in found.rows
        if not agrees
    ]
    return Section(found.title, found.columns, found.rows, "\n".join(notes))


def _first_sources(con: DuckDBPyConnection) -> Section:
    found = Section.of("First sources", con.execute("from wake.lineage_evaluation"))
    if not found.rows:
        return found
    [(n, first, *_, by_chance, share)] = found.rows
    note = (
        f"This holds for the {counted(n, 'document')} ({percent(share)} of those analyzed) that "
        "cite an earlier one in the collection:\n"
        f"{percent(first)} of them cite their first source ({percent(by_chance)} by chance)."
    )
    return Section(found.title, found.columns, found.rows, note)


def _outlook(con: DuckDBPyConnection) -> Section:
    title = "Outlook for the newest documents"
    if not database.scalar(
        con, "select bool_and(is_current) from wake.stages where stage = 'outlook'"
    ):
        return Section(title, note="To test it, run textwake analyze DB --only outlook.")
    [(reason, until, n, *past, later, later_baseline)] = con.execute(
        """select reason, until_year, n_documents, correlation, baseline_correlation,
               later_correlation, later_baseline_correlation
           from wake.outlook_backtest"""
    ).fetchall()
    if until is None:
        return Section(title, note=reason)
    rows = [(until, *past)]
    if later is not None:
        last = database.scalar(con, "select max(until_year) from wake.stored_outlook")
        rows.append((last, later, later_baseline))
    notes = [
        "Rank correlations within years with later citations, for the last two years' documents.",
        f"The test from {until}, on {counted(n, 'document')}, decides whether there is an outlook.",
        reason or "It passed: see wake.outlook.",
    ]
    return Section(title, ["fitted_until", "outlook", "citations_so_far"], rows, "\n".join(notes))


def _stability(con: DuckDBPyConnection) -> Section:
    found = Section.of("Stability", con.execute("from wake.stability order by all"))
    note = "Rank correlations within periods. Trust most what holds in each space and for each k."
    if not found.rows:
        note = "The collection has too few periods or documents to compare the scores."
    return Section(found.title, found.columns, found.rows, note)


def _gaps(con: DuckDBPyConnection, view: str, title: str) -> Section:
    query = f"""select doc_id, year, title, score, citations from wake.{view}
                order by gap desc, doc_id limit 5"""
    found = Section.of(title, con.execute(query))
    return Section(title, found.columns, found.rows, f"More in wake.{view}." if found.rows else "")
