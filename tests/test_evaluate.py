import numpy as np
import pytest
from scipy.stats import rankdata

import textwake
from tests import planted


def within(groups, values):
    ranks = np.zeros(len(values))
    for group in (groups == name for name in np.unique(groups)):
        ranks[group] = (rankdata(values[group].round(9)) - 0.5) / group.sum() - 0.5
    return ranks


def judged(con):
    return con.sql(
        """select influence.year, influence.score, n_tokens,
               (select count(*) from wake.citations where cited_id = influence.doc_id) as cited,
               lsa.score as lsa, tfidf.score as tfidf, few.score as few
           from wake.influence
           join wake.stored_corpus using (doc_id) join wake.stored_influence using (doc_no)
           join wake.lead_lag as lsa using (doc_id)
           join wake.lead_lag(space := 'tfidf') as tfidf using (doc_id)
           join wake.lead_lag(k := 7) as few using (doc_id)
           where influence.score is not null"""
    ).fetchnumpy()


def test_correlations_and_intervals_equal_plain_ones(con):
    rows = [
        row | {"text": row["text"][: 150 + i % 97]} for i, row in enumerate(planted.documents())
    ]
    textwake.load(con, planted.table(rows), citations=planted.table(planted.citations(rows)))
    textwake.analyze(con, "influence")
    data = judged(con)
    ranks = {name: within(data["year"], np.array(column)) for name, column in data.items()}
    found = {row["measure"]: row for row in textwake.evaluate(con)["Correlation with citations"]}
    columns = {
        "influence": "score",
        "lead/lag (lsa)": "lsa",
        "lead/lag (tfidf)": "tfidf",
        "length": "n_tokens",
    }
    assert found.keys() == columns.keys()
    draws = np.random.default_rng(0).integers(len(data["year"]), size=(1000, len(data["year"])))
    for measure, column in columns.items():
        x, y, row = ranks[column], ranks["cited"], found[measure]
        assert row["correlation"] == pytest.approx(np.corrcoef(x, y)[0, 1])
        ends = np.quantile([np.corrcoef(x[i], y[i])[0, 1] for i in draws], [0.025, 0.975])
        assert [row["lower_bound"], row["upper_bound"]] == pytest.approx(ends, abs=0.02)
    inverse = np.linalg.inv(np.corrcoef([ranks["score"], ranks["cited"], ranks["n_tokens"]]))
    partial = -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])
    assert found["influence"]["at_fixed_length"] == pytest.approx(partial)
    assert found["length"]["at_fixed_length"] is None


def test_stability_equals_the_correlation_of_the_macros(built):
    data = judged(built)
    query = "select measure, compared_with, correlation from wake.stability"
    found = {(a, b): r for a, b, r in built.sql(query).fetchall()}
    for pair, columns in {
        ("lead/lag (lsa)", "lead/lag (tfidf)"): ("lsa", "tfidf"),
        ("lead/lag (lsa)", "lead/lag (lsa, k = 7)"): ("lsa", "few"),
        ("influence", "lead/lag (tfidf)"): ("score", "tfidf"),
    }.items():
        ranks = [within(data["year"], np.array(data[column])) for column in columns]
        assert found[pair] == pytest.approx(np.corrcoef(ranks)[0, 1])


def test_the_evaluation_follows_citations_loaded_later(con):
    rows = planted.documents(160)
    textwake.load(con, planted.table(rows))
    textwake.analyze(con, "influence")
    summary = textwake.evaluate(con)
    assert "--citations" in str(summary)
    assert len(summary["Stability"]) == 8
    assert con.sql("from wake.undercited union all from wake.overcited").fetchall() == []

    links = con.sql(
        """select doc_id as citing_id, source_id as cited_id from wake.lineage
           where rank = 1 + (doc_id like '%0')::integer"""
    ).to_arrow_table()
    textwake.load(con, citations=links)
    summary = textwake.evaluate(con)
    assert summary["Correlation with citations"][0]["measure"] == "influence"
    year = {row["id"]: row["date"].year for row in rows}
    hits = [
        not link["citing_id"].endswith("0")
        for link in links.to_pylist()
        if year[link["cited_id"]] < year[link["citing_id"]]
    ]
    [found] = summary["First sources"]
    assert (found["n_documents"], found["any_source_cited"]) == (len(hits), 1)
    assert (
        found["lower_bound"] < found["first_source_cited"] == np.mean(hits) < found["upper_bound"]
    )


def test_an_uncited_leader_and_a_cited_laggard_stand_out(con):
    rows = [row | {"citation_count": 5 + i % 7} for i, row in enumerate(planted.documents(160))]
    textwake.load(con, planted.table(rows), name="field")
    textwake.analyze(con, "influence")
    query = "select arg_max(doc_id, percentile), arg_min(doc_id, percentile) from wake.influence"
    [(leader, laggard)] = con.sql(query).fetchall()
    for row in rows:
        row["citation_count"] = {leader: 0, laggard: 99}.get(row["id"], row["citation_count"])
    textwake.load(con, planted.table(rows), name="field")
    assert con.sql("select arg_max(doc_id, gap) from wake.undercited").fetchall() == [(leader,)]
    assert con.sql("select arg_max(doc_id, gap) from wake.overcited").fetchall() == [(laggard,)]


def test_a_score_of_ones_own_can_be_checked(built):
    [found] = built.sql(
        """with own as (
               select 'mine' as measure, doc_id, -citations as score from wake.document_impact)
           select correlation, lower_bound, upper_bound from wake.evaluate_scores(own)"""
    ).fetchall()
    assert found == pytest.approx((-1, -1, -1))


def test_an_added_space_is_evaluated_too(con):
    rows = [
        row | {"vector": [row["theme"], i % 5, 1.0]} for i, row in enumerate(planted.documents(96))
    ]
    textwake.load(con, planted.table(rows), citations=planted.table(planted.citations(rows)))
    textwake.analyze(con, ["influence", "spaces"], vectors="vector")
    summary = textwake.evaluate(con)
    assert "lead/lag (vector)" in [r["measure"] for r in summary["Correlation with citations"]]
    assert "lead/lag (vector)" in [r["compared_with"] for r in summary["Stability"]]
    assert "vector" in [r["space"] for r in textwake.explain(con, "d5")["Lead/lag"]]


def test_a_long_record_has_more_total_lead_than_a_few_strong_documents(con):
    con.execute(
        """create table scored as
           select range::varchar as doc_id,
               null::int as citations, null::int as citation_percentile,
               case when range < 3 then 'few' when range < 103 then 'many' end as author,
               case author when 'few' then 4 when 'many' then 2 else 1 end as score
           from range(2000)"""
    )
    query = """select group_name, rank, total_lead / n_documents, lower_bound
               from wake.group_influence('scored', author, scores := 'scored')
               order by total_lead desc"""
    many, few = con.execute(query).fetchall()
    assert (many[:2], few[:2]) == (("many", 2), ("few", 1))
    assert many[2] == pytest.approx(many[3] - (3 * 4 + 100 * 2 + 1897) / 2000)


def test_leaders_stand_high_on_both_and_rankings_are_checked(con):
    rows = planted.documents(320)
    textwake.load(con, planted.table(rows), name="field")
    textwake.analyze(con, "influence")
    query = "select doc_id, percentile from wake.influence where score is not null"
    percentiles = dict(con.sql(query).fetchall())
    best = "select arg_max(doc_id, score), arg_max(is_leader, score) from wake.influence"
    [(leader, is_leader)] = con.sql(best).fetchall()
    assert is_leader
    leaders = "select avg(is_leader::int) from wake.influence where score is not null"
    assert con.sql(leaders).fetchall()[0][0] <= 0.06
    assert con.sql("from wake.group_evaluation").fetchall() == []

    # Venues are bands of influence, and citations follow influence, or else run against it.
    for sign in (1, -1):
        for row in rows:
            percentile = percentiles.get(row["id"], 50)
            row["venue"] = f"Band {percentile // 10:.0f}"
            row["citation_count"] = round(100 + sign * percentile)
        textwake.load(con, planted.table(rows), name="field")
        textwake.analyze(con, "influence")
        assert con.sql(best).fetchall() == [(leader, sign > 0)]
        venues = con.sql("from wake.group_influence('wake.documents', venue)").fetchnumpy()
        assert venues["is_above_average"].any()
        assert venues["is_leader"].any() == (sign > 0)

        weights = venues["n_documents"]
        scored = "select avg(citation_percentile) from wake.influence where score is not null"
        lead = venues["citation_percentile"] - con.sql(scored).fetchall()[0][0]
        ranks = rankdata(venues["estimate"]), rankdata(lead * weights / (weights + 5))
        moments = np.cov(ranks, aweights=weights)
        wanted = moments[0, 1] / np.sqrt(moments.diagonal().prod())
        summary = textwake.evaluate(con)
        [found] = [kind for kind in summary["Rankings of groups"] if kind["kind"] == "venues"]
        assert found["correlation"] == pytest.approx(wanted)
        assert found["agrees_with_citations"] == (sign > 0)
        assert ("ranking of venues shows no clear" in str(summary)) == (sign < 0)
