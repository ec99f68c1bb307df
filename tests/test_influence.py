import datetime

import duckdb
import numpy as np
import pytest

import textwake
from tests import planted
from textwake.stages.corpus import Corpus
from textwake.stages.influence import closest_earlier
from textwake.stages.options import TermOptions

SCORES = "select doc_id, score, percentile, n_followers from wake.influence order by doc_id"
LINEAGE = "from wake.lineage order by doc_id, rank"


def analyze(con, rows, **options):
    textwake.load(con, planted.table(rows))
    textwake.analyze(con, "influence", **options)


def row(doc_id, year, words, authors=()):
    return {"id": doc_id, "title": "", "text": " ".join(words), "year": year, "authors": authors}


def with_chain(authors):
    """Unrelated texts, and each year a copy of last year's link with a fifth of it rewritten."""
    rng = np.random.default_rng(0)
    rows = [
        row(f"d{i}", 2000 + i % 10, rng.choice(planted.WORDS[:1500], 40), [planted.WORDS[i]])
        for i in range(300)
    ]
    words = rng.choice(planted.WORDS[1000:], 40)
    for step in range(8):
        words[rng.choice(40, 8, replace=False)] = rng.choice(planted.WORDS[1000:], 8)
        rows.append(row(f"link{step}", 2001 + step, words, [authors[step]]))
    return rows


def test_a_planted_chain_of_copying_is_recovered(con):
    analyze(con, with_chain(planted.WORDS[400:]))
    firsts = dict(con.sql("select doc_id, source_id from wake.lineage where rank = 1").fetchall())
    assert [firsts[f"link{step + 1}"] for step in range(7)] == [f"link{step}" for step in range(7)]
    best = con.sql("select doc_id, self_share from wake.influence order by score desc limit 5")
    assert [(doc_id[:4], share) for doc_id, share in best.fetchall()] == [("link", 0)] * 5


def test_self_following_is_shown_and_can_be_left_out(con):
    analyze(con, with_chain(["Echo Selfe"] * 8))
    query = """select score, self_share, n_followers, wording
               from wake.influence(exclude_self := ?) where doc_id = 'link0'"""
    [with_own], [without] = (con.execute(query, [flag]).fetchall() for flag in (False, True))
    assert with_own[1] == without[1] > 0.9
    assert without[0] < 1 < 2 < with_own[0]
    assert with_own[2] - without[2] == 7
    assert without[3] < with_own[3] / 2
    query = "select mean from wake.author_influence(exclude_self := ?) where name = 'Echo Selfe'"
    [(with_own,)], [(without,)] = (con.execute(query, [flag]).fetchall() for flag in (False, True))
    assert without < with_own / 2


def test_the_score_sees_only_title_text_and_time(built, con):
    rows = [{key: r[key] for key in ("id", "title", "text", "date")} for r in planted.documents()]
    analyze(con, rows[::-1], threads=1)
    assert built.sql("select count(*) > 0 from wake.citations").fetchall() == [(True,)]
    assert con.sql(LINEAGE).fetchall() == built.sql(LINEAGE).fetchall()
    assert con.sql(SCORES).fetchall() == built.sql(SCORES).fetchall()
    assert con.sql("select count(self_share) from wake.influence").fetchall() == [(0,)]


def test_the_pioneer_leads(built):
    assert built.sql("select name from wake.author_influence where rank = 1").fetchall() == [
        (planted.PIONEER,)
    ]
    query = "select min(percentile) from wake.influence where starts_with(doc_id, 'pioneer')"
    assert built.sql(query).fetchall()[0][0] > 90


def test_the_score_equals_its_definition(built):
    found = built.sql(
        """select cohort, stored.wording as uptake, score, percentile, period,
               (select coalesce(sum(credit), 0) from wake.lineage where source_id = doc.doc_id)
                   as credit
           from wake.influence as doc
           join wake.stored_corpus using (doc_id)
           join wake.stored_influence as stored using (doc_no)
           where not doc.is_too_recent"""
    ).fetchnumpy()
    groups = [found["cohort"] == cohort for cohort in np.unique(found["cohort"])]
    raws = [
        found["uptake"][g] * np.sqrt(found["credit"][g] / found["credit"][g].mean() + 0.1)
        for g in groups
    ]
    raws = [raw / raw.mean() for raw in raws]
    usual = np.concatenate(raws).var()
    for group, raw in zip(groups, raws, strict=True):
        even = raw ** np.cbrt(usual * (len(raw) + 30) / (len(raw) * raw.var() + 30 * usual))
        assert found["score"][group].tolist() == pytest.approx(even / even.mean(), abs=1e-4)
    for score, percentile, period in zip(
        found["score"], found["percentile"], found["period"], strict=True
    ):
        peers = found["score"][found["period"] == period]
        assert percentile == pytest.approx(50 * ((peers < score).mean() + (peers <= score).mean()))


def test_the_last_periods_are_marked_not_scored(built):
    found = built.sql(
        """select is_too_recent, min(year), max(year), count(score) = count(*),
               count(percentile) > 0
           from wake.influence group by all order by all"""
    ).fetchall()
    assert found == [(False, 2001, 2014, True, True), (True, 2015, 2016, False, False)]


def test_stored_neighbors_and_search_give_the_closest_earlier(built):
    corpus = Corpus(built, TermOptions())
    cosines = (corpus.tfidf @ corpus.tfidf.T).toarray()
    cosines *= np.arange(len(corpus)) < corpus.n_earlier[:, None]
    found = closest_earlier(built, corpus, 20)
    assert found.similarities == pytest.approx(-np.sort(-cosines, axis=1)[:, :20], abs=1e-5)
    own = np.take_along_axis(cosines, found.rows, axis=1) * (found.rows >= 0)
    assert own == pytest.approx(found.similarities, abs=1e-5)


def test_earlier_goes_by_date_only_where_both_are_known(con):
    rows = [
        row(f"d{i}", 1990 + i % 12, planted.WORDS[i : i + 9]) | {"date": None} for i in range(60)
    ]
    for i, (doc_id, month) in enumerate([("march", 3), ("june", 6), ("sometime", None)]):
        date = month and datetime.date(1995, month, 1)
        rows.append(row(doc_id, 1995, planted.WORDS[500 + i : 520]) | {"date": date})
    analyze(con, rows)
    links = con.sql("select doc_id, source_id from wake.lineage where doc_id not like 'd%'")
    assert links.fetchall() == [("june", "march")]


@pytest.mark.parametrize("years", [(2000, 2001, 2002), (2000, 2000, 2000), (2000, 2000, 2009)])
def test_three_documents_answer_everything(con, years):
    texts = [planted.WORDS[i : i + 12] for i in (0, 6, 9)]
    analyze(con, [row(f"d{i}", *both) for i, both in enumerate(zip(years, texts, strict=True))])
    scores = con.sql("select score, is_too_recent from wake.influence order by doc_id").fetchall()
    assert [score is None for score, _ in scores] == [year == years[-1] for year in years]
    assert all(is_too_recent or score >= 0 for score, is_too_recent in scores)
    assert "nan" not in f"{textwake.explain(con, 'd0')}{textwake.evaluate(con)}".split()


def test_fewer_sources_can_be_counted(built):
    query = "select sum(n_followers) from wake.influence(k := 1)"
    wanted = "select count(distinct doc_id) from wake.lineage"
    assert built.sql(query).fetchall() == built.sql(wanted).fetchall()
    with pytest.raises(duckdb.Error, match="from 1 to 10"):
        built.sql("from wake.influence(k := 11)").fetchall()
