from types import SimpleNamespace

import numpy as np
import pytest

from tests import databases
from textwake import database
from textwake.analysis.clusters import time_bins

# The steps up to a trend's name, for tests that ask many times.
ANY_TREND = """
    with topic_counts as (from wake.step_count_members('my_members')),
    my_effects as (from wake.step_design_effects('my_members')),
    my_margins as (from wake.step_trend_margins('topic_counts', 'my_effects')),
    my_runs as (select 0 as run_no, * from topic_counts),
    my_stretches as (from wake.step_trend_spans('my_runs', 'my_margins'))
    select bool_or(trend <> 'steady') from wake.step_trend_shapes('my_stretches')"""


@pytest.fixture(scope="module")
def db():
    with databases.empty() as con:
        # The planted documents are not loaded, so their venues have no spellings to fold.
        con.execute("create or replace view wake.document_venues as from wake.stored_documents")
        yield con


def plant(con, counts, venues=(None,)):
    """`counts` is by venue, if any, then by cluster and period. Periods are named by number."""
    counts = np.reshape(counts, (len(venues), *np.shape(counts)[-2:]))
    venue_nos, clusters, periods = np.indices(counts.shape).reshape(3, -1).repeat(counts.ravel(), 1)
    doc_nos = np.arange(len(periods))
    members = {"doc_no": doc_nos, "cluster_id": clusters + 1, "period_no": periods}
    with database.registered(con, "given", members | {"venue_no": venue_nos}):
        con.execute(
            "create or replace temp table my_members as select *, true as is_core from given"
        )
    for table in "periods", "corpus", "documents", "run_periods", "clusters", "document_clusters":
        con.execute(f"delete from wake.stored_{table}")
    con.execute(
        """insert into wake.stored_periods
           select period_no, period_no, 'year', '2000-01-01', '2000-01-01', count(*), true
           from my_members group by period_no"""
    )
    if any(venues):
        con.execute(
            """insert into wake.stored_corpus (doc_no, doc_id, period_no)
               select doc_no, doc_no, period_no from my_members"""
        )
        con.execute(
            """insert into wake.stored_documents (doc_id, venue, has_text)
               select doc_no, ?[venue_no + 1], true from my_members""",
            [list(venues)],
        )


def first_course(con):
    found = con.sql("from wake.step_topic_courses('my_members') where cluster_id = 1")
    return SimpleNamespace(**found.to_arrow_table().to_pylist()[0])


def draw(shares, per_period=300, seed=0):
    """A cluster with these shares, beside four others that divide the rest."""
    totals = np.broadcast_to(per_period, len(shares))
    mixes = [[share, *[(1 - share) / 4] * 4] for share in shares]
    return np.random.default_rng(seed).multinomial(totals, mixes).T


def course(con, *args, **kwargs):
    plant(con, draw(*args, **kwargs))
    return first_course(con)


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
def test_shapes_are_named(db, shares, trend, periods, per_period):
    assert course(db, through(*shares, periods=periods), per_period).trend == trend


def test_an_unchanging_collection_seldom_has_any_trend(db):
    alarms = 0
    for seed in range(60):
        plant(db, np.random.default_rng(seed).multinomial([120] * 15, [1 / 13] * 13).T)
        alarms += database.scalar(db, ANY_TREND)
    assert alarms <= 5  # 5% would be 3


def test_documents_that_come_in_lumps_are_no_trend(db):
    alarms = 0
    for seed in range(30):
        plant(db, 8 * np.random.default_rng(seed).multinomial([40] * 30, [1 / 6] * 6).T)
        alarms += database.scalar(db, ANY_TREND)
    assert alarms <= 5


@pytest.mark.parametrize("texts_a_period", [1, 6])
def test_passages_of_one_text_count_as_a_lump(db, texts_a_period):
    """Each text gives all of its ten passages to one topic."""
    counts = draw([0.5] * 7, per_period=texts_a_period, seed=1)
    plant(db, 10 * counts, venues=["Hansard"])
    alone = first_course(db)
    db.execute("update wake.stored_documents set parent_id = doc_id::integer // 10")
    effects = db.sql("select effect from wake.step_design_effects('my_members')").fetchnumpy()[
        "effect"
    ]
    assert np.median(effects) == pytest.approx(10, rel=0.25)
    cut = first_course(db)
    assert cut.change_upper - cut.change_lower > 1.4 * (alone.change_upper - alone.change_lower)


def test_passages_that_are_independent_count_in_full(db):
    plant(db, draw([0.3] * 6), venues=["Hansard"])
    db.execute(
        """update wake.stored_documents as own
           set parent_id = hash(own.doc_id) % 30 + 30 * period_no
           from wake.stored_corpus as corpus where corpus.doc_id = own.doc_id"""
    )
    assert (
        database.scalar(db, "select max(effect) from wake.step_design_effects('my_members')") < 1.3
    )


def test_the_interval_holds_the_true_change(db):
    found = [course(db, [0.1] * 10 + [0.2] * 10, 100, seed) for seed in range(12)]
    assert all(c.change_lower < 0.1 < c.change_upper for c in found)
    assert np.mean([c.change_upper - c.change_lower for c in found]) < 0.15


def test_a_tiny_change_is_steady_however_certain(db):
    found = course(db, through(0.2, 0.23, periods=4), per_period=50_000)
    assert found.change_lower > 0
    assert found.trend == "steady"


def test_thin_and_empty_periods_make_no_trend_or_peak(db):
    found = course(db, [0.95] * 4 + [0.2] * 10, per_period=[1, 0, 0, 1] + [300] * 10)
    assert found.trend == "steady"
    assert int(found.peak_period) >= 4


@pytest.mark.parametrize("seed", range(5))
def test_birth_is_at_the_lasting_rise_not_at_strays_or_a_bump(db, seed):
    shares = [0.01] * 4 + [0.04] + [0.01] * 7 + [0.08, 0.16] + [0.2] * 6
    found = course(db, shares, seed=seed)
    assert (found.is_born, found.birth_note, found.trend_note) == (True, None, None)
    assert found.first_no in (11, 12)


def test_a_fringe_that_came_earlier_does_not_date_a_birth(db):
    plant(db, draw([0] * 6 + [0.04] * 8 + [0.3] * 6))
    db.execute("update my_members set is_core = period_no >= 14 where cluster_id = 1")
    found = first_course(db)
    assert (found.is_born, found.first_no) == (True, 14)


def test_an_established_cluster_has_no_birth_even_if_it_rises(db):
    found = course(db, through(0.15, 0.3))
    assert (found.trend, found.is_born, found.first_no) == ("rising", False, 0)
    assert found.birth_note.startswith("Already established")


def test_a_cluster_that_is_absent_at_first_is_not_called_established(db):
    counts = draw([0, 0, 0] + [0.1] * 17, per_period=[10] * 3 + [200] * 17)
    plant(db, counts)
    found = first_course(db)
    assert (found.is_born, found.first_no) == (False, 3)
    assert found.birth_note.endswith("it has 0 of the 30 documents before.")


def test_one_period_has_no_trend(db):
    plant(db, [[30]])
    found = first_course(db)
    assert (found.trend, found.peak_period, found.first_no) == (None, "0", 0)
    assert "only one period" in found.birth_note


def test_a_special_issue_is_not_robust(db):
    found = course(db, [0.1] * 19 + [0.5])
    assert found.trend == "rising"
    assert found.trend_note == "It rests on one period: without 19 it is not shown."


@pytest.mark.parametrize("periods", [2, 3, 5])
def test_a_short_history_can_have_a_robust_trend(db, periods):
    found = course(db, through(0.05, 0.4, periods=periods))
    assert (found.trend, found.trend_note) == ("rising", None)


def test_a_few_early_documents_are_not_robust(db):
    plant(db, [[3, 3, 2] + [1] * 9, [12] * 3 + [200] * 9])
    found = first_course(db)
    assert found.trend == "fading"
    assert found.trend_note == "It rests on only 8 documents."


def test_a_newly_indexed_venue_explains_a_rise_and_a_birth(db):
    old, new = draw([0.01] * 20), draw([0.9] * 20, [0] * 12 + [60] * 8)
    plant(db, [old, new], ["Old Letters", "New Annals"])
    found = first_course(db)
    assert (found.trend, found.is_born) == ("rising", False)
    assert "New Annals entered" in found.trend_note
    assert found.change_within_venues == pytest.approx(
        (old[0, 15:].sum() - old[0, :5].sum()) / 1500
    )


def test_the_change_within_venues_is_mantel_and_haenszels(db):
    counts = np.array(
        [draw(through(0.1, 0.3), range(50, 250, 10)), draw(through(0.4, 0.5), range(300, 100, -10))]
    )
    plant(db, counts, ["A", "B"])
    early, late = counts[..., :5].sum(axis=2), counts[..., 15:].sum(axis=2)
    weights = 1 / (1 / early.sum(axis=1) + 1 / late.sum(axis=1))
    changes = late[:, 0] / late.sum(axis=1) - early[:, 0] / early.sum(axis=1)
    assert first_course(db).change_within_venues == pytest.approx(
        np.average(changes, weights=weights)
    )


def test_a_real_rise_stays_robust_among_small_and_new_venues(db):
    shares = through(0.03, 0.2)
    small = [draw(shares, 5 * (np.arange(20) == n % 20), n) for n in range(400)]
    new = draw(shares, [0] * 15 + [200] * 5)
    plant(db, [new, *small], ["New Annals", *(f"Bulletin {n}" for n in range(400))])
    found = first_course(db)
    assert (found.trend, found.trend_note) == ("rising", None)
    assert found.change_within_venues > 0.08


def test_a_conference_is_one_venue_through_its_years(db):
    years = [draw([0.9] * 20, 10 * (n + 1) * (np.arange(20) == n), n) for n in range(20)]
    names = [f"{n + 4}th Symposium, {2000 + n}" for n in range(20)]
    plant(db, [draw([0.02] * 20), *years], ["Old Letters", *names])
    assert "Symposium, 2019 went from" in first_course(db).trend_note


@pytest.mark.parametrize(
    ("n_agreeing", "recurrence", "doubt"),
    [(5, 0.9, None), (2, 0.9, "2 of 6 runs"), (6, 0.4, None), (5, 0.4, "seldom find")],
)
def test_a_trend_must_recur_in_the_runs(db, n_agreeing, recurrence, doubt):
    plant(db, draw(through(0.05, 0.25)))
    db.execute(
        """insert into wake.stored_clusters (cluster_id, label, terms, n_documents, cohesion)
           select range, range, [], 0, 0 from range(1, 6);
           insert into wake.stored_document_clusters
           select doc_no, period_no, cluster_id, 0 from my_members"""
    )
    db.execute("update wake.stored_clusters set recurrence = ?", [recurrence])
    for run in range(6):
        shares = through(0.05, 0.25) if run < n_agreeing else [0.15] * 20
        db.execute(
            "insert into wake.stored_run_periods select ?, 1, 1, unnest(range(20)), unnest(?), 300",
            [run + 1, draw(shares, seed=run)[0].tolist()],
        )
    note = first_course(db).trend_note
    assert doubt in note if doubt else note is None


@pytest.mark.parametrize(
    ("recurrence", "has_subject", "doubt"),
    [(0.9, True, None), (0.4, True, "seldom find"), (0.9, False, "way of writing")],
)
def test_a_cluster_that_is_no_firm_subject_is_not_quoted(db, recurrence, has_subject, doubt):
    plant(db, draw([0] * 10 + [0.3] * 10))
    db.execute(
        "insert into wake.stored_clusters values (1, 'one', [], 0, 0, ?, null, ?)",
        [recurrence, has_subject],
    )
    found = first_course(db)
    assert found.is_born == (doubt is None)
    assert doubt in found.trend_note if doubt else found.trend_note is None


@pytest.mark.parametrize("seed", range(20))
def test_time_bins_cover_all_periods_and_are_large_enough(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.poisson(rng.exponential(8, 60)) * rng.integers(2, size=60)
    edges = time_bins.cut(sizes, 7, least=15)
    assert (edges[0], edges[-1]) == (0, 60)
    assert 2 < len(edges) <= 8
    assert np.add.reduceat(sizes, edges[:-1]).min() >= 15
