"""Our `lsa` search beside FAISS's own indexes: `python -m benchmarks.indexes built.duckdb`.

Each index is built on all vectors. Its effort is raised until a sample of queries has a recall of
0.98, and that sample's time is scaled to all. Times are CPU seconds.
"""

import argparse
import time
from pathlib import Path

import duckdb
import faiss
import numpy as np

from textwake.analysis.neighbors import dense_search, recall

K = 50
INDEXES = ("IVF{},PQ128x4fs,RFlat", "IVF{},SQ8", "IVF{},Flat", "HNSW32")
EFFORTS = (16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768)  # cells probed, or a graph's beam
REFINED = 10  # times K, rescored from the full vectors
TRAINING_VECTORS, ADDED_AT_ONCE = 64_000, 20_000


def read_vectors(database: Path) -> np.ndarray:
    with duckdb.connect(database, read_only=True) as con:
        query = "select vector from wake.embeddings where space = 'lsa'"
        batches = con.sql(query).to_arrow_reader(ADDED_AT_ONCE)
        vectors = np.concatenate(
            [batch["vector"].flatten().to_numpy().reshape(len(batch), -1) for batch in batches]
        )
    np.random.default_rng(0).shuffle(vectors)
    return vectors


def ours(vectors: np.ndarray) -> tuple[float, float]:
    """The seconds and the recall."""
    dense_search.nearest(vectors[: dense_search.EXACT_UP_TO + 1], K, seed=0)  # compiles
    started = time.process_time()
    _, details = dense_search.nearest(vectors, K, seed=0)
    return time.process_time() - started, details["recall"]


def theirs(name: str, vectors: np.ndarray, truth: np.ndarray, patience: float) -> str:
    """A build is abandoned once its pace shows that it alone would take over `patience` seconds."""
    n, dimensions = vectors.shape
    started = time.process_time()
    index = faiss.index_factory(dimensions, name)  # on unit vectors, distance orders as cosine does
    if name.startswith("IVF"):
        clustering = faiss.extract_index_ivf(index).cp
        clustering.niter, clustering.min_points_per_centroid = dense_search.TRAINING_ROUNDS, 1
    index.train(vectors[:TRAINING_VECTORS])
    trained = time.process_time()
    for start in range(0, n, ADDED_AT_ONCE):
        index.add(vectors[start : start + ADDED_AT_ONCE])
        foreseen = (time.process_time() - trained) * n / index.ntotal
        if foreseen > patience:
            return f"abandoned at {index.ntotal:,} vectors, on course for {foreseen:.0f} s to build"
    building = time.process_time() - started

    settings, queries = faiss.ParameterSpace(), vectors[: len(truth)]
    if name.endswith("RFlat"):
        settings.set_index_parameter(index, "k_factor_rf", REFINED)
    parameter = "nprobe" if name.startswith("IVF") else "efSearch"
    for effort in EFFORTS:
        settings.set_index_parameter(index, parameter, effort)
        started = time.process_time()
        _, rows = index.search(queries, K + 1)
        searching = (time.process_time() - started) * n / len(queries)
        cosines = np.einsum("qd,qkd->qk", queries, vectors[rows]) * (rows >= 0)
        reached = recall.lowest(-np.sort(-cosines)[:, 1:], truth)
        if reached >= recall.PROMISED or searching > 10 * patience:
            break
    return (
        f"{building:.0f} s to build and {searching:.0f} s to search (scaled from "
        f"{len(queries):,} queries), recall {reached:.3f} at {parameter} {effort}"
    )


def main(database: Path) -> None:
    vectors = read_vectors(database)
    seconds, reached = ours(vectors)
    print(f"textwake: {seconds:.0f} s, recall {reached:.3f}", flush=True)
    faiss.omp_set_num_threads(1)  # waiting threads spin, which would count as work
    cosines, _ = faiss.knn(vectors[: recall.SAMPLE], vectors, K + 1, faiss.METRIC_INNER_PRODUCT)
    for pattern in INDEXES:
        name = pattern.format(int(2 * len(vectors) ** 0.5))
        print(f"{name}: {theirs(name, vectors, cosines[:, 1:], 2 * seconds)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.indexes", description=__doc__)
    parser.add_argument("database", type=Path)
    main(parser.parse_args().database)
