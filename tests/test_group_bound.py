import numpy as np
import pyarrow as pa
import pytest


def ranking(con, groups, docs, values):
    con.register("scores", pa.table({"team": groups, "doc_id": docs, "x": values}))
    result = con.sql("select * from wake.rank_groups('scores', team, x)").to_arrow_table()
    return {row["group_name"]: row for row in result.to_pylist()}


def test_equals_its_definition(con):
    own, others = np.array([1.0, 2.0, 9.0]), np.array([0.0, 1.0, 3.0, 4.0])
    got = ranking(con, ["a"] * 3 + [None] * 4, range(7), [*own, *others])
    prior = np.mean([1, 2, 4, 0, 1, 3, 4])
    margin = 2 * others[:-1].std(ddof=1) / np.sqrt(3 + 5)
    assert list(got) == ["a"]
    assert got["a"]["mean"] == 4
    assert got["a"]["estimate"] == pytest.approx((12 + 5 * prior) / 8)
    assert got["a"]["lower_bound"] == pytest.approx((1 + 2 + 2 + 5 * prior) / 8 - margin)
    assert got["a"]["upper_bound"] == pytest.approx((12 + 5 * prior) / 8 + margin)


def test_raising_a_score_never_lowers_the_bound(con):
    rng = np.random.default_rng(0)
    compared = 0
    for _ in range(40):
        n = int(rng.integers(8, 40))
        values = rng.standard_cauchy(n)
        # Documents belong to several groups at once, as they do to co-authors.
        groups, docs = np.nonzero(rng.random((4, n)) < rng.uniform(0.2, 0.8, (4, 1)))
        before = ranking(con, groups, docs, values[docs])
        raised = rng.choice(docs)
        values[raised] += 10 ** rng.uniform(-2, 3)
        after = ranking(con, groups, docs, values[docs])
        for group in groups[docs == raised]:
            if before[group]["lower_bound"] is not None:
                assert after[group]["lower_bound"] >= before[group]["lower_bound"] - 1e-6
                compared += 1
    assert compared > 40


@pytest.mark.parametrize("luck", [30, 1e9])
def test_one_lucky_document_does_not_top_the_ranking(con, luck):
    rng = np.random.default_rng(0)
    groups = ["lucky"] * 3 + ["steady"] * 10 + ["once"] + [f"g{i % 40}" for i in range(400)]
    values = [0, 0, luck, *rng.normal(2, 0.5, 10), 25, *rng.normal(0, 1, 400)]
    got = ranking(con, groups, range(len(groups)), values)
    assert got["steady"]["rank"] == 1
    assert got["once"]["lower_bound"] is None


def test_repeated_rows_and_missing_values_add_no_evidence(con):
    plain = ranking(con, list("aaabbb"), range(6), [1.0, 2, 3, 4, 5, 7])
    noisy = ranking(
        con, list("aaabbbaaa"), [*range(6), 0, 6, 7], [1.0, 2, 3, 4, 5, 7, 1, None, np.nan]
    )
    assert noisy == plain


def test_takes_expressions_and_any_column_names(con):
    rows = con.sql(
        """with scores as (select i as doc_id, i % 2 as n, i as mean from range(10) as t(i))
           select group_name, mean from wake.rank_groups('scores', 'g' || n, mean * 2)
           order by rank"""
    ).fetchall()
    assert rows == [("g1", 10), ("g0", 8)]


def test_the_better_of_two_small_groups_ranks_first(con):
    got = ranking(con, list("aaabbb"), range(6), [1.0, 2, 3, 2, 3, 4])
    assert (got["b"]["rank"], got["a"]["rank"]) == (1, 2)
