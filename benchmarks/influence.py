"""How well the text scores predict citations that they never saw.

    python -m benchmarks.influence FOLDER... [--years-only] [--sample N]

Each folder holds documents.parquet (id, title, text, year and perhaps date) and citations.parquet
(citing_id, cited_id). Only titles, texts and times are analyzed. The citations are loaded later.
"""

import argparse
import logging
import tempfile
from pathlib import Path

from duckdb import DuckDBPyConnection

import textwake
from textwake import printing

BLIND = """
    select columns(lambda c: c in ('id', 'title', 'text', 'year') or ($dates and c = 'date'))
    from read_parquet($path)
    where length(text) > 50
    order by md5(id::varchar)
    limit $sample
"""
CORRELATIONS = """
    with parts as (
        unpivot (
            select doc_id, following as "following alone", wording as "wording alone"
            from wake.influence
        ) on columns(* exclude doc_id) into name measure value score
    )
    select measure, correlation, lower_bound, upper_bound, at_fixed_length
    from (from wake.evaluation union all from wake.evaluate_scores(parts))
    order by correlation desc
"""
TOP_BY_AGE = """
    with placed as (
        select score, ntile(5) over (order by period, md5(doc_id)) as fifth
        from wake.influence
        where score is not null
        qualify row_number() over (order by score desc, doc_id) <= 100
    )
    select list(n order by fifth) from (
        select fifth, count(score) as n
        from range(1, 6) as fifths (fifth) left join placed using (fifth)
        group by fifth
    )
"""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.influence", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--years-only", action="store_true", help="ignore dates")
    parser.add_argument("--sample", type=int, metavar="N", help="keep only N documents of each")
    args = parser.parse_args(argv)
    logging.getLogger("textwake").setLevel(logging.WARNING)
    for folder in args.folders:
        with tempfile.TemporaryDirectory() as work, textwake.connect(Path(work, "b.duckdb")) as con:
            path = str(folder / "documents.parquet")
            given = {"path": path, "dates": not args.years_only, "sample": args.sample}
            con.execute(f"create table blind as {BLIND}", given)
            textwake.load(con, con.table("blind"))
            textwake.analyze(con, "influence")
            textwake.load(con, citations=folder / "citations.parquet")
            print(printing.Summary([_figures(con, folder.name)]), end="\n\n")


def _figures(con: DuckDBPyConnection, name: str) -> printing.Section:
    [(fifths,)] = con.execute(TOP_BY_AGE).fetchall()
    notes = [f"Top 100 by fifth of the scored documents, oldest first: {fifths}"]
    query = "select first_source_cited, by_chance from wake.lineage_evaluation"
    for cited, by_chance in con.execute(query).fetchall():
        notes.append(f"First source cited: {cited:.1%} ({by_chance:.1%} by chance)")
    return printing.Section.of(name, con.execute(CORRELATIONS), "\n".join(notes))


if __name__ == "__main__":
    main()
