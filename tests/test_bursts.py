from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from tests import databases
from tests.histories import analyze, documents, select, theme
from textwake.analysis.clusters import bursts
from textwake.analysis.text import pairs, postings
from textwake.analysis.text.terms import Tokens

YEARS = range(2001, 2017)


def test_gains_are_log_ratios_of_binomial_likelihoods():
    counts, sizes = np.array([[3], [20], [7]]), np.full(3, 100)
    wanted = binom.logpmf(counts, 100, 0.2) - binom.logpmf(counts, 100, 0.1)
    np.testing.assert_allclose(bursts.burst_gains(counts, sizes), wanted)


def test_runs_are_the_best_of_all_sequences_of_states():
    gains, cost = np.random.default_rng(0).normal(0, 2, (7, 200)), 1.9
    paths = np.array(list(product([0, 1], repeat=7)))
    entries = (np.diff(paths, prepend=0) == 1).sum(axis=1)
    best = paths[(paths @ gains - cost * entries[:, None]).argmax(axis=0)]
    found = np.zeros_like(best)
    for term, start, stop, strength in zip(*bursts.best_runs(gains, cost), strict=True):
        found[term, start:stop] = 1
        assert strength == pytest.approx(gains[start:stop, term].sum())
    assert found.tolist() == best.tolist()


def test_postings_equal_a_plain_count(monkeypatch):
    monkeypatch.setattr(postings, "GROUP_TOKENS", 150)
    rng = np.random.default_rng(0)
    lengths = rng.integers(0, 25, 64)
    offsets = np.append(0, lengths.cumsum())
    words = rng.geometric(0.2, offsets[-1]).astype(np.int32) - 1
    titles, adjacent = np.minimum(lengths, 3), rng.random(len(words)) < 0.7
    adjacent[np.isin(np.arange(len(words)), [offsets[:-1], offsets[:-1] + titles])] = False
    uses = defaultdict(lambda: defaultdict(Counter))
    for d in range(64):
        for at in range(offsets[d], offsets[d + 1]):
            place = "title" if at < offsets[d] + titles[d] else "text"
            uses[words[at], -1][d][place] += 1
            if adjacent[at]:
                uses[words[at - 1], words[at]][d][place] += 1
    wanted = {
        term: [(d, n.total(), n["title"]) for d, n in found.items()]
        for term, found in uses.items()
        if len(found) >= 3
    }
    got, tokens = {}, Tokens(words, offsets, adjacent, titles)
    for first, second, found in pairs.in_parts(lambda p: p, tokens, words.max() + 1, 3, True):
        rows = list(zip(found.documents, found.counts, found.title_counts, strict=True))
        for t, term in enumerate(zip(first, second, strict=True)):
            got[term] = rows[found.offsets[t] : found.offsets[t + 1]]
    assert got == wanted


@pytest.fixture(scope="module")
def field():
    rows = documents(YEARS, lambda year: [theme(0), theme(1), theme(2)], per_year=40)
    for i, row in enumerate(rows):
        if (2007 <= row["year"] <= 2009 and i % 2) or i == 90:
            row["text"] = f"cold fusion {row['text']} cold fusion"
            row["title"] += ": cold fusion" * (i % 8 == 1)
        if row["year"] >= 2014 and i % 3:
            row["title"] += [": quasar", ": quasars"][i % 2]
        if row["year"] <= 2004 and i % 3:
            row["text"] += " reprinted courtesy Acme"
        if row["year"] == 2012 and i % 4:
            row["text"] += " erent, erent, erent"
    with databases.empty() as con:
        analyze(con, rows)
        yield con


def test_planted_bursts_are_listed_once(field):
    query = """select rtrim(term, 's'), start_period, end_period, is_ongoing, n_documents, share
               from wake.bursts order by burst_id"""
    assert select(field, query) == [
        ("cold fusion", "2007", "2009", False, 60, 0.5),
        ("quasar", "2014", "2016", True, 40, pytest.approx(1 / 3)),
    ]
    assert select(field, "select share_outside from wake.bursts") == [(1 / 520,), (0,)]


def test_the_rest_say_why_they_are_left_out(field):
    reasons = dict(select(field, "select term, left_out from wake.all_bursts"))
    assert reasons["cold"] == reasons["fusion"] == "repeat"
    assert reasons["reprinted courtesy"] == reasons["acme"] == reasons["erent"] == "not topical"


def test_the_first_users_may_come_before_the_burst(field):
    query = "select doc_id from wake.burst_documents where term = 'cold fusion' order by rank"
    assert select(field, query) == [("d0090",), ("d0241",), ("d0243",), ("d0245",), ("d0247",)]


def test_texts_that_grow_longer_are_no_burst(con):
    rows = documents(YEARS, lambda year: [theme(*range(12))], per_year=60)
    for row in rows:
        if row["year"] < 2013:
            row["text"] = " ".join(row["text"].split()[:10])
    analyze(con, rows)
    assert select(con, "from wake.all_bursts") == []
