"""Store the clusters of each window of time, the links between them, and their events."""

from itertools import accumulate

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.clusters import flows, naming
from textwake.analysis.clusters.kmeans import Clustering
from textwake.stages import labelling
from textwake.stages.corpus import Corpus


def store(
    con: DuckDBPyConnection, corpus: Corpus, clustering: Clustering, cluster_ids: np.ndarray
) -> int:
    """`cluster_ids` has each document's. Returns the number of windows."""
    windows = flows.windows(corpus.tfidf, corpus.period_no, clustering)
    first_ids = list(accumulate((len(window.nodes.sizes) for window in windows), initial=1))
    names = [name for window in windows for name in _names(corpus, window)]
    names = labelling.as_written(corpus, names)
    for w, window in enumerate(windows):
        own = names[first_ids[w] - 1 : first_ids[w + 1] - 1]
        _store_nodes(con, cluster_ids, window, own, w + 1, first_ids[w])

    def node_id(node: flows.Node) -> int:
        return first_ids[node.window] + node.number

    links, events = flows.connect(windows)
    link_rows = [
        {
            "from_node_id": node_id(link.source),
            "to_node_id": node_id(link.target),
            "n_documents": link.n_documents,
            "similarity": link.similarity,
        }
        for link in links
    ]
    event_rows = [
        {
            "event": event.kind,
            "period_no": windows[event.window].periods[0],
            "node_id": node_id(event.node),
            "other_node_ids": [node_id(other) for other in event.others],
        }
        for event in events
    ]
    for table, rows in ("stored_flow_links", link_rows), ("stored_flow_events", event_rows):
        if rows:
            database.insert(con, table, pa.Table.from_pylist(rows))
    return len(windows)


def _members(window: flows.Window) -> list[np.ndarray]:
    labels, k = window.nodes.labels, len(window.nodes.sizes)
    return [window.documents.start + np.flatnonzero(labels == node) for node in range(k)]


def _names(corpus: Corpus, window: flows.Window) -> list[naming.Name]:
    return naming.names(window.nodes.centroids, _members(window), corpus.tokens, corpus.vocabulary)


def _store_nodes(
    con: DuckDBPyConnection,
    cluster_ids: np.ndarray,
    window: flows.Window,
    names: list[naming.Name],
    window_no: int,
    first_id: int,
) -> None:
    nodes, k, members = window.nodes, len(names), _members(window)
    node_ids = first_id + np.arange(k)
    rows = {
        "node_id": node_ids,
        "window_no": [window_no] * k,
        "start_no": [window.periods[0]] * k,
        "end_no": [window.periods[-1]] * k,
        "label": naming.labels(names),
        "terms": [name.terms for name in names],
        "n_documents": nodes.sizes,
        "cluster_id": [np.bincount(cluster_ids[doc_nos]).argmax() for doc_nos in members],
    }
    database.insert(con, "stored_flow_nodes", rows)
    rows = {"doc_no": np.concatenate(members), "node_id": np.repeat(node_ids, nodes.sizes)}
    database.insert(con, "stored_document_flows", rows)
