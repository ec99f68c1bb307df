"""The two neighbor searches. Quality is judged against brute force, on a sample."""

from typing import Any

import numpy as np

from benchmarks import terms
from benchmarks.harness import Comparison, Job

K = 50
CHECKED = 300
PEER_PAIRS = 1_000_000_000  # a peer answers a sample of the queries if there are more pairs


def sample_of(n: int) -> tuple[np.ndarray, float, str]:
    """The queries that a slow peer answers, and the arguments for `job.timed`."""
    if n * n <= PEER_PAIRS:
        return np.arange(n), 1.0, ""
    queries = np.linspace(0, n - 1, max(2000, PEER_PAIRS // n)).astype(int)
    return queries, n / len(queries), f"{len(queries):,} queries"


def tfidf_ours(job: Job) -> str:
    from textwake.analysis.neighbors import sparse_search

    tfidf = job.corpus().tfidf
    _compile_sparse_search()
    with job.timed():
        matches, _ = sparse_search.nearest(tfidf, K)
    return _recall(tfidf, np.arange(tfidf.shape[0]), matches.rows)


def tfidf_peer(job: Job) -> str:
    from scipy.sparse import csr_matrix
    from sparse_dot_topn import sp_matmul_topn

    tfidf = csr_matrix(job.corpus().tfidf)
    queries, *scaling = sample_of(tfidf.shape[0])
    asked, transposed = tfidf[queries], tfidf.T.tocsr()
    with job.timed(*scaling):
        top = sp_matmul_topn(asked, transposed, K + 1, sort=True, n_threads=job.threads)
    return _recall(tfidf, queries, np.split(top.indices, top.indptr[1:-1]))


def from_text_ours(job: Job) -> str:
    from textwake.analysis.neighbors import sparse_search

    terms.warm_up()
    corpus = job.corpus()
    _compile_sparse_search()
    with job.timed():
        matches, _ = sparse_search.nearest(corpus.tfidf, K)
    return _recall(corpus.tfidf, np.arange(len(corpus)), matches.rows)


def from_text_peer(job: Job) -> str:
    from sklearn.neighbors import NearestNeighbors

    tool, texts = terms.vectorizer(), terms.texts(job)
    with job.timed():
        tfidf = tool.fit_transform(texts)
        index = NearestNeighbors(metric="cosine", algorithm="brute", n_jobs=job.threads).fit(tfidf)
    queries, *scaling = sample_of(len(texts))
    with job.timed(*scaling):
        rows = index.kneighbors(tfidf[queries], K + 1, return_distance=False)
    return _recall(tfidf, queries, rows)


def lsa_ours(job: Job) -> str:
    from textwake.analysis.neighbors import dense_search, lsa

    tfidf = job.corpus().tfidf
    lsa.fit(tfidf[:100], seed=0)
    dense_search.nearest(_clustered(dense_search.EXACT_UP_TO + 1), K, seed=0)
    with job.timed():
        term_vectors = lsa.fit(tfidf, seed=0)
        vectors = lsa.project(tfidf, term_vectors)
        vectors = vectors[vectors.any(axis=1)]  # the search takes unit vectors only
        matches, _ = dense_search.nearest(vectors, K, seed=0)
    recall = _recall(vectors, np.arange(len(vectors)), matches.rows)
    return f"{recall}, {_captured(tfidf, term_vectors)}"


def lsa_peer(job: Job) -> str:
    import faiss
    from sklearn.decomposition import TruncatedSVD

    tfidf = job.corpus().tfidf
    with job.timed():
        svd = TruncatedSVD(min(256, *tfidf.shape), random_state=0)
        vectors = np.ascontiguousarray(svd.fit_transform(tfidf))
        faiss.normalize_L2(vectors)
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
    queries, *scaling = sample_of(len(vectors))
    with job.timed(*scaling):
        _, rows = index.search(vectors[queries], K + 1)
    return f"{_recall(vectors, queries, rows)}, {_captured(tfidf, svd.components_.T)}"


def _compile_sparse_search() -> None:
    """Rows of one term each, just enough of them for the approximate search."""
    from scipy.sparse import csr_array

    from textwake.analysis.neighbors import sparse_search

    n = sparse_search.EXACT_UP_TO + 1
    rows = np.arange(n + 1, dtype=np.int32)
    sparse_search.nearest(csr_array((np.ones(n, np.float32), rows[:n] % 500, rows)), K)


def _clustered(n: int) -> np.ndarray:
    angles = np.arange(n, dtype=np.float32)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _recall(matrix: Any, queries: np.ndarray, found: Any) -> str:
    """The share of the true `K` neighbors found. `found[i]` answers `queries[i]`."""
    hits = wanted = 0
    for i in np.random.default_rng(1).permutation(len(queries))[:CHECKED]:
        row = matrix[[queries[i]]]
        scores = matrix @ (row if isinstance(row, np.ndarray) else row.toarray())[0]
        scores[queries[i]] = 0
        kth = max(np.sort(scores)[-K:][0] - 1e-6, 1e-9)
        n_true = min(K, (scores >= kth).sum())
        hits += min(n_true, (scores[found[i][found[i] >= 0]] >= kth).sum())
        wanted += n_true
    return f"recall {hits / wanted:.3f}"


def _captured(tfidf: Any, term_vectors: np.ndarray) -> str:
    kept = np.square(tfidf @ term_vectors).sum(dtype=float)
    return f"{kept / np.square(tfidf.data).sum(dtype=float):.1%} of the squared weight kept"


COMPARISONS = [
    Comparison("`tfidf` neighbors", tfidf_ours, "sparse_dot_topn", tfidf_peer),
    Comparison(
        "Text to neighbors",
        from_text_ours,
        "TfidfVectorizer, NearestNeighbors",
        from_text_peer,
    ),
    Comparison("`lsa` embedding and neighbors", lsa_ours, "TruncatedSVD, FAISS flat", lsa_peer),
]
