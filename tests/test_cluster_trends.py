import numpy as np
import pytest

from textwake.analysis.clusters import stretches, trends


def course(shares, per_period=300, seed=0):
    """Of a cluster with these shares, beside four others that divide the rest."""
    rng = np.random.default_rng(seed)
    totals = np.broadcast_to(per_period, len(shares))
    mixes = [[share, *[(1 - share) / 4] * 4] for share in shares]
    return trends.courses(rng.multinomial(totals, mixes).T)[0]


def through(*shares, periods=20):
    return np.interp(np.linspace(0, len(shares) - 1, periods), range(len(shares)), shares)


@pytest.mark.parametrize(("periods", "per_period"), [(20, 300), (600, 10)])
@pytest.mark.parametrize(
    ("shares", "trend"),
    [
        ((0.05, 0.25), "rising"),
        ((0.25, 0.05), "fading"),
        ((0.05, 0.05, 0.3, 0.05, 0.05), "peaked"),
        ((0.3, 0.3, 0.05, 0.3, 0.3), "dipped"),
        ((0.2, 0.2, 0.4, 0.35, 0.2, 0.2), "peaked"),
        ((0,) * 16 + (0.7, 0.7, 0.55, 0.5), "rising"),
        ((0.3, 0.4, 0.2, 0, 0), "fading"),
        ((0,) * 16 + (0.7, 0.7, 0.1, 0), "peaked"),
        ((0.2, 0.2), "steady"),
    ],
)
def test_shapes_are_named(shares, trend, periods, per_period):
    assert course(through(*shares, periods=periods), per_period).trend == trend


def test_an_unchanging_collection_seldom_has_any_trend_or_birth():
    alarms = 0
    for seed in range(200):
        counts = np.random.default_rng(seed).multinomial([120] * 15, [1 / 13] * 13).T
        alarms += any(c.trend != "steady" or c.birth_no for c in trends.courses(counts))
    assert alarms <= 18  # 5% would be 10


def test_documents_that_come_in_lumps_are_no_trend():
    alarms = 0
    for seed in range(30):
        counts = 8 * np.random.default_rng(seed).multinomial([40] * 30, [1 / 6] * 6).T
        alarms += any(c.trend != "steady" for c in trends.courses(counts))
    assert alarms <= 5


def test_the_interval_holds_the_true_change():
    found = [course([0.1] * 10 + [0.2] * 10, 100, seed) for seed in range(40)]
    assert sum(c.change_lower < 0.1 < c.change_upper for c in found) >= 38
    assert np.mean([c.change_upper - c.change_lower for c in found]) < 0.15


def test_a_tiny_change_is_steady_however_certain():
    found = course(through(0.2, 0.22), per_period=100_000)
    assert found.change_lower > 0
    assert found.trend == "steady"


def test_thin_and_empty_periods_make_no_trend_or_peak():
    found = course([0.95] * 4 + [0.2] * 10, per_period=[1, 0, 0, 1] + [300] * 10)
    assert found.trend == "steady"
    assert found.peak_no >= 4


@pytest.mark.parametrize("seed", range(5))
def test_birth_is_at_the_lasting_rise_not_at_strays_or_a_bump(seed):
    shares = [0.01] * 4 + [0.04] + [0.01] * 7 + [0.08, 0.16] + [0.2] * 6
    found = course(shares, seed=seed)
    assert found.birth_no in (11, 12)
    assert found.birth_note is None


def test_an_established_cluster_has_no_birth_even_if_it_rises():
    found = course(through(0.15, 0.3))
    assert (found.trend, found.birth_no, found.birth_note) == ("rising", None, trends.ESTABLISHED)


def test_one_period_has_no_trend():
    [found] = trends.courses(np.array([[30]]))
    assert (found.trend, found.peak_no, found.birth_note) == (None, 0, trends.ONE_PERIOD)


@pytest.mark.parametrize("seed", range(20))
def test_stretches_cover_all_periods_and_are_large_enough(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.poisson(rng.exponential(8, 60)) * rng.integers(2, size=60)
    edges = stretches.cut(sizes, 7, least=15)
    assert (edges[0], edges[-1]) == (0, 60)
    assert 2 < len(edges) <= 8
    assert np.add.reduceat(sizes, edges[:-1]).min() >= 15
