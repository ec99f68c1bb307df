"""Store the clusters of each window of time, the links between them, and their events."""

from itertools import accumulate

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.clusters import flows, naming
from textwake.stages.labelling import Spelling


def store(
    con: DuckDBPyConnection,
    windows: list[flows.Window],
    names: list[list[naming.Name]],
    spelling: Spelling,
) -> None:
    """`names` has those of each window's nodes."""
    first_ids = list(accumulate(map(len, names), initial=1))
    _store_nodes(con, windows, names, spelling)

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


def _store_nodes(
    con: DuckDBPyConnection,
    windows: list[flows.Window],
    names: list[list[naming.Name]],
    spelling: Spelling,
) -> None:
    nodes: list[dict[str, object]] = []
    members = []
    for window_no, (window, own_names) in enumerate(zip(windows, names, strict=True), start=1):
        labels = naming.labels(own_names, spelling=spelling)
        for label, name, rows in zip(labels, own_names, window.nodes.members, strict=True):
            members.append(window.documents.start + rows)
            nodes.append(
                {
                    "node_id": len(nodes) + 1,
                    "window_no": window_no,
                    "start_no": window.periods[0],
                    "end_no": window.periods[-1],
                    "label": label,
                    "terms": name.terms,
                    "n_documents": len(rows),
                }
            )
    database.insert(con, "stored_flow_nodes", pa.Table.from_pylist(nodes))
    node_ids = np.repeat(np.arange(1, len(nodes) + 1), list(map(len, members)))
    database.insert(
        con, "stored_document_flows", {"doc_no": np.concatenate(members), "node_id": node_ids}
    )
