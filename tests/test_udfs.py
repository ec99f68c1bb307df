import duckdb
import numpy as np
import pytest

import textwake
from tests import planted


def test_embedding_a_documents_text_gives_its_stored_vector(built):
    cosines = built.sql(
        """select list_dot_product(embed(title || '. ' || text), vector)
           from wake.documents join wake.embeddings using (doc_id)"""
    ).fetchall()
    assert np.ravel(cosines) == pytest.approx(np.ones(486), abs=1e-4)


def test_text_with_no_known_term_has_no_vector(built):
    texts = [None, planted.WORDS[0], "", "the unheard-of"]
    got = built.execute("select embed(unnest(?)) is null", [texts]).fetchall()
    assert got == [(True,), (False,), (True,), (True,)]
    assert built.sql("select * from search('the unheard-of')").fetchall() == []


@pytest.mark.parametrize("space", ["lsa", "tfidf"])
def test_search_gives_the_document_then_its_neighbors(built, space):
    row = planted.documents()[7]
    found = built.execute(
        "select doc_id, similarity, lead_lag from search(?, k := 4, space := ?)",
        [f"{row['title']} '; -- {row['text']}", space],
    ).fetchall()
    wanted = built.execute(
        """select neighbor_id, similarity, score from wake.neighbors
           join wake.lead_lag on lead_lag.doc_id = neighbor_id
           where neighbors.doc_id = 'd7' and space = ? and rank <= 3 order by rank""",
        [space],
    ).fetchall()
    assert found[0][:2] == ("d7", pytest.approx(1, abs=1e-4))
    assert found[1:] == [pytest.approx(row, abs=1e-4) for row in wanted]


def test_search_adds_influence_once_that_stage_has_run(con):
    textwake.load(con, planted.table(planted.documents(64)))
    query = f"select count(*), count(influence) > 0 from search('{planted.WORDS[200]}', k := 5)"
    for stage, has_influence in (("neighbors", False), ("influence", True)):
        textwake.analyze(con, stage)
        assert con.sql(query).fetchall() == [(5, has_influence)]


def test_search_names_the_stage_that_it_needs(con):
    with pytest.raises(duckdb.Error, match="textwake analyze"):
        con.sql("select * from search('anything')").fetchall()


def test_functions_outlive_the_connection_that_registered_them(built_copy):
    first, second = textwake.connect(built_copy), textwake.connect(built_copy)
    first.close()
    with second:
        assert len(second.execute("from search(?)", [planted.WORDS[200]]).fetchall()) == 20


def test_name_key_joins_an_outside_spelling(built):
    joined = """select name from (values ('NEER, Pía'), (null), ('Someone Else')) as staff(who)
                join wake.authors on authors.name_key = name_key(who)"""
    assert built.sql(joined).fetchall() == [(planted.PIONEER,)]


def test_t_quantile_matches_the_tables(con):
    cases = (
        "(0.975, 10), (0.95, 1), (0.5, 3), (0, 3), (1, 3), (2, 3), (0.9, 0), (null, 3), (0.9, null)"
    )
    got = con.sql(f"select list(t_quantile(p, df)) from (values {cases}) as t(p, df)").fetchall()
    assert got[0][0] == pytest.approx([2.2281, 6.3138, 0, *[None] * 6], abs=1e-4)


def test_author_bounds_at_any_confidence(built):
    [(middle, bound, mean, error)] = built.execute(
        """select half.lower_bound, most.lower_bound, padded_mean, standard_error
           from wake.author_lead_lag join author_bounds(0.5) as half using (name)
           join author_bounds(0.975) as most using (name) where name = ?""",
        [planted.PIONEER],
    ).fetchall()
    assert middle == pytest.approx(mean)
    assert bound == pytest.approx(mean - 2.4469 * error, abs=1e-4)
    with pytest.raises(duckdb.Error, match="between 0 and 1"):
        built.sql("from author_bounds(95)").fetchall()
