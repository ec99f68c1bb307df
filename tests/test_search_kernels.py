from contextlib import contextmanager

import duckdb
import numpy as np
import pytest
from scipy.sparse import csr_array

from textwake import resources
from textwake.analysis import blocks
from textwake.analysis.neighbors import (
    candidates,
    dense_kernel,
    dense_search,
    grouping,
    lsa,
    ranking,
    recall,
    sparse_kernel,
    sparse_search,
)
from textwake.analysis.neighbors.embedding import unit_rows
from textwake.analysis.neighbors.sparse_kernel import Block
from textwake.options import MachineOptions


@contextmanager
def machine(threads):
    with resources.limited(duckdb.connect(), MachineOptions(threads=threads)):
        yield


def texts(n, n_terms=400, length=12, seed=0):
    """Rows with Zipf's frequencies. Their weights are eighths, so sums are exact and ties many."""
    random = np.random.default_rng(seed)
    chances = np.minimum(length / 5 / np.arange(1, n_terms + 1), 0.8)
    weights = random.integers(1, 9, (n, n_terms)) / 8 * (random.random((n, n_terms)) < chances)
    weights[::37] = 0
    return csr_array(weights.astype(np.float32))


def on_topics(n, n_terms=1500, n_topics=25):
    """Unit rows of very different lengths, with light common terms and a topic's heavy ones."""
    random = np.random.default_rng(0)
    chances = np.minimum(4 / np.arange(1, n_terms + 1), 0.6)
    topics = 0.3 * (random.random((n_topics, n_terms)) < 0.02)
    chances = (chances + random.choice(topics, n)) * random.uniform(0.3, 1.5, (n, 1))
    is_used = random.random((n, n_terms)) < chances
    is_used[::37] = False
    idf = np.log(n / is_used.sum(axis=0).clip(1))
    weights = is_used * idf * random.uniform(1, 2.5, (n, n_terms))
    return csr_array(unit_rows(weights.astype(np.float32)))


def clustered(n, dimensions=24, n_clusters=40, spread=0.5):
    random = np.random.default_rng(0)
    centres = random.normal(size=(n_clusters, dimensions))
    points = random.choice(centres, n) + spread * random.normal(size=(n, dimensions))
    return unit_rows(points.astype(np.float32))


def brute_force(scores, allowed, k):
    scores = np.pad(np.where(allowed, scores, 0), ((0, 0), (0, k)))
    rows = np.argsort(-scores, axis=1, kind="stable")[:, :k]
    best = np.take_along_axis(scores, rows, 1)
    return np.where(best > 0, rows, -1), best


def assert_same(got, wanted):
    for ours, theirs in zip(got, wanted, strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(("n", "n_terms"), [(1, 5), (3, 5), (40, 400), (701, 400), (300, 9)])
@pytest.mark.parametrize("block", [64, 1024])
def test_sparse_search_equals_brute_force(monkeypatch, n, n_terms, block):
    monkeypatch.setattr(sparse_search, "BLOCK_ROWS", block)
    matrix = texts(n, n_terms)
    wanted = brute_force((matrix @ matrix.T).toarray(), ~np.eye(n, dtype=bool), 7)
    assert_same(sparse_search.nearest(matrix, 7)[0], wanted)


def test_earlier_search_equals_brute_force(monkeypatch):
    monkeypatch.setattr(sparse_search, "BLOCK_ROWS", 90)
    queries = texts(500)
    n_earlier = np.arange(500) // 130 * 130
    allowed = np.arange(500) < n_earlier[:, None]
    wanted = brute_force((queries @ queries.T).toarray(), allowed, 6)
    assert_same(sparse_search.nearest_earlier(queries, n_earlier, 6)[0], wanted)


def test_a_pair_has_the_same_score_either_way_round():
    matches, _ = sparse_search.nearest(on_topics(150), 149)
    scores = np.zeros((150, 151), np.float32)
    np.put_along_axis(scores, matches.rows, matches.similarities, 1)
    assert (scores[:, :150] == scores[:, :150].T).all()


@pytest.fixture
def pruned(monkeypatch):
    monkeypatch.setattr(sparse_search, "EXACT_UP_TO", 100)


def test_a_group_names_the_rows_with_the_highest_estimates_and_screens_them():
    n, cutoff, quota = 700, 0.2, 9
    matrix, limits = on_topics(n, 300), np.array([700, 0, 350, 700, 5])
    group, index = Block.of(matrix, slice(1, 6)), candidates.index(Block.of(matrix))
    levels = (matrix.toarray() * np.float32(240) + np.float32(0.5)).astype(int)
    wanted = set()
    for row, limit in enumerate(limits, 1):
        least = cutoff * 240**2 / np.sqrt(matrix[[row]].nnz) // levels[row].clip(1)
        estimates = ((levels >= least) * (levels * levels[row] >> 8)).sum(axis=1)[:limit]
        nth = np.sort(np.pad(estimates, quota))[-quota]
        wanted |= set(np.flatnonzero(estimates >= max(nth, 1)))
    rows = candidates.name(group, index, limits, np.full(5, quota), cutoff)
    assert rows.tolist() == sorted(wanted)

    lines, panel = sparse_kernel.spread(group)
    products = candidates.screen(lines, candidates.levels_of(panel), index, rows, limits)
    assert (products[:, :5] == levels[rows] @ levels[1:6].T * (rows[:, None] < limits)).all()
    highest = np.zeros((candidates.SCREEN_STRIPES, 64), np.uint16)
    candidates.raise_stripes(highest, products)
    least = candidates.nth_products(highest, 3)
    assert (least == np.sort(products, axis=0)[-3].clip(1)).all()
    assert (candidates.reaching(rows, products, least) == rows[(products >= least).any(1)]).all()


def test_grouping_puts_rows_of_a_topic_together():
    matrix = on_topics(2500, n_topics=10)
    order = grouping.order(Block.of(matrix), np.arange(2500))
    assert sorted(order) == list(range(2500))
    cosines = (matrix @ matrix.T).toarray()
    assert cosines[order[1:], order[:-1]].mean() > 1.5 * cosines.mean()


def test_rows_that_are_all_alike_are_grouped_and_searched(pruned):
    matrix = csr_array(np.full((1500, 4), 0.5, np.float32))
    wanted = brute_force(np.ones((1500, 1500)), ~np.eye(1500, dtype=bool), 5)
    assert_same(sparse_search.nearest(matrix, 5)[0], wanted)


def test_reciprocating_gives_a_row_the_matches_that_found_it():
    best = ranking.empty(3, 2)
    keys = ranking.keys_of(np.float32([0.5, 0.25, 0.5]), np.array([1, 2, 0]))
    ranking.merge(best, np.int32([0, 0, 1]), keys)
    ranking.reciprocate(best)
    assert ranking.to_matches(best).rows.tolist() == [[1, 2], [0, -1], [0, -1]]


@pytest.mark.parametrize("is_earlier", [False, True], ids=["all", "earlier"])
def test_a_pruned_search_reaches_the_recall_that_is_recorded(monkeypatch, pruned, is_earlier):
    n, k = 2500, 20
    monkeypatch.setattr(sparse_search, "BLOCK_ROWS", 700)
    matrix, n_earlier = on_topics(n), np.arange(n) // 10 * 10
    if is_earlier:
        matches, details = sparse_search.nearest_earlier(matrix, n_earlier, k)
    else:
        matches, details = sparse_search.nearest(matrix, k)
    allowed = np.arange(n) < n_earlier[:, None] if is_earlier else ~np.eye(n, dtype=bool)
    cosines = (matrix @ matrix.T).toarray() * allowed
    rows, best = brute_force(cosines, allowed, k)
    assert details["search"] == "approximate"
    assert ((matches.rows >= 0) == (rows >= 0)).all()
    own = np.take_along_axis(cosines, matches.rows, 1) * (matches.rows >= 0)
    np.testing.assert_allclose(matches.similarities, own, atol=1e-6)
    share_found = (own >= best[:, -1:] - 1e-6)[rows >= 0].mean()
    assert 0.98 <= share_found < 1
    assert share_found == pytest.approx(details["recall"], abs=0.005)


def test_a_search_that_pruning_would_spoil_is_exact(monkeypatch, pruned):
    monkeypatch.setattr(sparse_search, "HIGHEST_CUTOFF", 20)
    monkeypatch.setattr(sparse_search, "LOWEST_CUTOFF", 10)
    assert sparse_search.nearest(on_topics(1500), 5)[1] == {"search": "exact", "recall": 1.0}


def test_recall_is_that_of_the_worst_k_and_ignores_matches_that_do_not_exist():
    true = np.array([[0.9, 0.8, 0.7], [0.5, 0, 0]])
    assert recall.lowest(true, true) == 1
    assert recall.lowest(np.array([[0.8, 0.7, 0.6], [0.5, 0, 0]]), true) == 1 / 2
    assert recall.lowest(np.array([[0.9, 0.8, 0.6], [0.5, 0, 0]]), true) == 3 / 4


def test_a_long_search_says_how_long_it_will_take(monkeypatch, capsys):
    monkeypatch.setattr(blocks, "PATIENCE_SECONDS", 0)
    sparse_search.nearest(texts(300), 5)
    assert "Comparing documents: about" in capsys.readouterr().err


@pytest.mark.parametrize(("n", "n_terms"), [(900, 400), (400, 900), (3000, 400)])
def test_lsa_holds_nearly_all_that_the_exact_svd_does(monkeypatch, n, n_terms):
    monkeypatch.setattr(lsa, "SAMPLES", (1000, 1000, 3000, 3000))
    matrix = texts(n, n_terms, length=60)
    term_vectors = lsa.fit(matrix, seed=0)
    best = (np.linalg.svd(matrix.toarray(), compute_uv=False)[:256] ** 2).sum()
    assert term_vectors.shape == (n_terms, 256)
    assert term_vectors.T @ term_vectors == pytest.approx(np.eye(256), abs=1e-3)
    assert ((matrix @ term_vectors) ** 2).sum() >= 0.998 * best
    wanted = unit_rows(matrix @ term_vectors)
    np.testing.assert_allclose(lsa.project(matrix, term_vectors), wanted, atol=1e-5)


@pytest.mark.parametrize(("n", "n_terms"), [(2, 3), (30, 400), (400, 30)])
def test_lsa_of_a_small_collection_keeps_every_cosine(n, n_terms):
    dense = unit_rows(texts(n, n_terms).toarray())
    vectors = lsa.project(csr_array(dense), lsa.fit(csr_array(dense), seed=0))
    assert vectors.shape[1] == np.linalg.matrix_rank(dense)
    np.testing.assert_allclose(vectors @ vectors.T, dense @ dense.T, atol=1e-4)


def true_recall(vectors, matches):
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -2)
    found = np.take_along_axis(cosines, matches.rows, 1)
    np.testing.assert_allclose(matches.similarities, found, atol=1e-5)
    assert (np.diff(np.sort(matches.rows)) > 0).all()
    truth = -np.sort(-cosines)
    ks = range(1, found.shape[1] + 1)
    return min((found[:, :k] >= truth[:, [k - 1]] - 1e-6).mean() for k in ks)


@pytest.mark.parametrize("dimensions", [1, 7, 256])
def test_cosines_in_whole_numbers_are_nearly_true(dimensions):
    vectors, centroids = np.split(clustered(201, dimensions), [131])
    homes, detours = dense_kernel.detours(vectors, centroids)
    cosines = vectors @ centroids.T
    np.testing.assert_allclose(detours, cosines.max(axis=1, keepdims=True) - cosines, atol=1e-4)
    assert (detours[np.arange(131), homes] == 0).all()


def test_few_vectors_are_searched_exactly():
    vectors = clustered(30)
    matches, details = dense_search.nearest(vectors, 50, seed=0)
    assert details == {"search": "exact", "recall": 1.0}
    assert (matches.rows[:, 29:] == -1).all()
    assert true_recall(vectors, ranking.Matches(*(array[:, :29] for array in matches))) == 1


@pytest.fixture
def small_cells(monkeypatch):
    monkeypatch.setattr(dense_search, "EXACT_UP_TO", 100)
    monkeypatch.setattr(dense_search, "SMALLEST_CELL", 20)


@pytest.mark.parametrize("aim", [recall.AIMED, 0.3], ids=["plain", "too little effort at first"])
def test_many_vectors_reach_the_recall_that_is_recorded(monkeypatch, small_cells, aim):
    monkeypatch.setattr(recall, "AIMED", aim)
    vectors = clustered(2500)
    matches, details = dense_search.nearest(vectors, 50, seed=0)
    assert details["search"] == "approximate"
    assert details["recall"] >= 0.98
    assert true_recall(vectors, matches) == pytest.approx(details["recall"], abs=0.005)


@pytest.mark.parametrize(
    "vectors",
    [clustered(1200, 64, spread=100), clustered(1200, n_clusters=3, spread=0)],
    ids=["no clusters", "three distinct vectors"],
)
def test_awkward_vectors_reach_the_recall_too(small_cells, vectors):
    assert true_recall(vectors, dense_search.nearest(vectors, 50, seed=0)[0]) >= 0.98


@pytest.mark.parametrize("exact_up_to", [100, 10_000], ids=["pruned", "exact"])
def test_threads_change_no_bit(monkeypatch, small_cells, exact_up_to):
    monkeypatch.setattr(sparse_search, "EXACT_UP_TO", exact_up_to)
    matrix = on_topics(4200)
    results = []
    for threads in (1, 3):
        with machine(threads):
            dense, _ = dense_search.nearest(clustered(2000), 20, seed=0)
            results.append([*sparse_search.nearest(matrix, 20)[0], lsa.fit(matrix, seed=0), *dense])
    assert_same(*results)
