"""A database of each released format, with what it answered when it was written.

`python -m tests.formats` adds the current format. An existing one is never written again.
"""

import json
import lzma
import tempfile
from pathlib import Path

import textwake
from tests import planted
from textwake import schema

FOLDER = Path(__file__).parent

QUERIES = (
    "select doc_id, year, doi, department from wake.document_details",
    "select doc_id, name from wake.authorships join wake.authors using (author_id)",
    "select doc_id, sum(citations)::integer from wake.citations_by_year group by doc_id",
    "select doc_id, round(score, 6) from wake.lead_lag",
    "select doc_id, round(score, 6) from wake.influence",
    "select doc_id, cluster_id from wake.document_clusters",
    "select topic_id, round(sum(rate), 6) from wake.topic_impact group by topic_id",
    f"select doc_id from search('{planted.WORDS[200]}', k := 3)",
    "select doc_id from main.my_leaders",
    "select cluster_id, label, trend, is_robust from wake.clusters",
    "select doc_id, n_citing from wake.cited_works where doc_id is not null",
    f"select period, n_documents from wake.term_timeline('{planted.WORDS[200]}')",
    "select doc_id, md5(text) from wake.documents",
)


def answers(con, queries):
    return {
        query: [list(row) for row in con.sql(f"from ({query}) order by all").fetchall()]
        for query in queries
    }


def write():
    archive = FOLDER / f"{schema.FORMAT_VERSION}.duckdb.xz"
    rows = planted.documents(32)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "field.duckdb")
        with textwake.connect(path) as con:
            links = planted.table(planted.citations(rows))
            textwake.load(con, planted.table(rows), citations=links, name="planted")
            textwake.analyze(con)
            con.execute(
                f"""insert into wake.author_corrections
                    values ('{planted.PIONEER}', 'P. Neer', 'pioneer1-0');
                    insert into wake.topic_corrections values (1, 'rename', 'Tides');
                    create view my_leaders as select doc_id from wake.influence where score > 1.5"""
            )
            expected = json.dumps(answers(con, QUERIES))
        with lzma.open(archive, "xb") as stream:
            stream.write(path.read_bytes())
    (FOLDER / f"{schema.FORMAT_VERSION}.json").write_text(expected + "\n", encoding="utf-8")
