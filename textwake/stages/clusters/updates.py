"""Carry the clusters' members, ids and labels from one run to the next, and record what changed."""

import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.analysis.clusters import kmeans, naming
from textwake.messages import say
from textwake.options import flag
from textwake.sql.scripts import Scripts
from textwake.stages.corpus import Corpus
from textwake.stages.labelling import Spelling
from textwake.stages.options import ClusterOptions

SQL = Scripts.beside(__file__)
SETTING = "options of the clusters"
NEWS = {"new": "is new", "renamed": "has a new label", "ended": "has no documents left"}
LAST_CLUSTERS = """
    select cluster_id, label, fit_id from wake.stored_cluster_changes
    where change <> 'ended' and update_no = (select max(update_no) from wake.stored_cluster_changes)
    order by cluster_id
"""
LAST_ID = """
    select max(cluster_id) from wake.stored_cluster_changes
    where update_no >= (
        select max(update_no) from wake.stored_cluster_changes where change = 'started'
    )
"""


@dataclass(frozen=True)
class Former:
    """The clusters that a run continues. A fresh start has none."""

    cluster_ids: np.ndarray  # per document: its cluster, or 0
    is_recent: np.ndarray  # per document: it is new, or came after its cluster was formed
    labels: dict[int, str]  # by id
    last_id: int  # the highest since the fresh start, so that no id is used twice
    fit_id: str | None

    @property
    def lasting_ids(self) -> np.ndarray:
        """The clusters that still have documents."""
        return np.unique(self.cluster_ids[self.cluster_ids > 0])

    @property
    def numbers(self) -> np.ndarray:
        """Each document's place in `lasting_ids`, or -1."""
        places = np.searchsorted(self.lasting_ids, self.cluster_ids)
        return np.where(self.cluster_ids > 0, places, -1)

    def ids(self, k: int) -> np.ndarray:
        """The ids of `k` clusters, of which the first are the lasting ones."""
        n_new = k - len(self.lasting_ids)
        return np.append(self.lasting_ids, self.last_id + 1 + np.arange(n_new))


def former(con: DuckDBPyConnection, corpus: Corpus, options: ClusterOptions) -> Former:
    """The stored clusters, unless there is a reason to start afresh, which it then says."""
    fresh = Former(np.zeros(len(corpus), int), np.zeros(len(corpus), bool), {}, 0, None)
    last = con.sql(LAST_CLUSTERS).fetchall()
    if not last or options.refit:
        return fresh
    stored_ids, is_recent = SQL.execute(con, "former_members").fetchnumpy().values()
    filled = kmeans.filled_rows(corpus.tfidf)
    cluster_ids = np.zeros(len(corpus), int)
    cluster_ids[filled] = stored_ids[filled]
    if reason := _reason_to_start_afresh(con, options, cluster_ids[filled]):
        say(f"clusters: starting afresh, since {reason}. Earlier ids and labels no longer hold.")
        return fresh
    labels = {cluster_id: label for cluster_id, label, _ in last}
    return Former(cluster_ids, is_recent, labels, database.scalar(con, LAST_ID), last[0][2])


def labels(
    former: Former, ids: np.ndarray, names: list[naming.Name], spelling: Spelling
) -> list[str]:
    """A cluster keeps its label while a word of that is still among those that name it."""
    name_of = dict(zip(ids.tolist(), names, strict=True))
    kept = {
        cluster_id: label
        for cluster_id, label in former.labels.items()
        if cluster_id in name_of and name_of[cluster_id].is_called(label)
    }
    unlabelled = [cluster_id for cluster_id in name_of if cluster_id not in kept]
    given = naming.labels(
        [name_of[cluster_id] for cluster_id in unlabelled], list(kept.values()), spelling
    )
    label_of = kept | dict(zip(unlabelled, given, strict=True))
    return [label_of[cluster_id] for cluster_id in name_of]


def fit_id(former: Former, corpus: Corpus, cluster_ids: np.ndarray) -> str:
    """A digest of the fresh start's memberships, so that an identical one keeps it."""
    if former.fit_id:
        return former.fit_id
    members = json.dumps([corpus.doc_ids.to_pylist(), cluster_ids.tolist()])
    return hashlib.sha256(members.encode()).hexdigest()[:12]


def record(
    con: DuckDBPyConnection,
    corpus: Corpus,
    options: ClusterOptions,
    former: Former,
    cluster_ids: np.ndarray,
) -> None:
    """Note how the stored clusters differ from the former, and keep what the next run needs."""
    changes = _changes(con, former, cluster_ids)
    database.insert(con, "stored_cluster_changes", pa.Table.from_pylist(changes))
    for row in changes:
        if news := NEWS.get(row["change"]):
            say(f"clusters: {row['cluster_id']} {news}: {row['label']}")
    is_recent = former.is_recent & (cluster_ids <= former.last_id)
    members = {"doc_id": corpus.doc_ids, "cluster_id": cluster_ids, "is_recent": is_recent}
    con.execute("delete from wake.stored_memberships")
    database.insert(con, "stored_memberships", pa.table(members).filter(cluster_ids > 0))
    database.store_setting(con, SETTING, json.dumps(_shaping_options(con, options)))


def _changes(
    con: DuckDBPyConnection, former: Former, cluster_ids: np.ndarray
) -> list[dict[str, Any]]:
    labels = dict(con.sql("select cluster_id, label from wake.stored_clusters").fetchall())
    last_no = database.scalar(con, "select max(update_no) from wake.stored_cluster_changes")
    update = {
        "update_no": (last_no or 0) + 1,
        "updated_at": datetime.now(UTC).replace(tzinfo=None),
        "fit_id": database.scalar(con, "select any_value(fit_id) from wake.stored_clusters"),
    }
    is_added = former.cluster_ids == 0
    has_moved = ~is_added & (former.cluster_ids != cluster_ids)
    rows = []
    for cluster_id, label in (former.labels | labels).items():
        is_member = cluster_ids == cluster_id
        row = {
            "cluster_id": cluster_id,
            "label": label,
            "change": _change(former, cluster_id, labels.get(cluster_id)),
            "n_documents": int(is_member.sum()),
            "n_added": int((is_member & is_added).sum()),
            "n_moved_in": int((is_member & has_moved).sum()),
            "n_moved_out": int(((former.cluster_ids == cluster_id) & has_moved).sum()),
        }
        rows.append(update | row)
    return rows


def _change(former: Former, cluster_id: int, label: str | None) -> str:
    if not former.labels:
        return "started"
    if cluster_id not in former.labels:
        return "new"
    if label is None:
        return "ended"
    return "continued" if label == former.labels[cluster_id] else "renamed"


def _reason_to_start_afresh(
    con: DuckDBPyConnection, options: ClusterOptions, former_ids: np.ndarray
) -> str | None:
    last_options = json.loads(database.setting(con, SETTING) or "{}")
    for name, value in _shaping_options(con, options).items():
        if last_options.get(name) != value:
            return f"{flag(name)} has changed"
    n_kept = np.count_nonzero(former_ids)
    if 2 * n_kept < len(former_ids):
        return "most of the documents are new"
    if 2 * n_kept < database.scalar(con, "select count(*) from wake.stored_memberships"):
        return "most of the documents are gone"
    return None


def _shaping_options(con: DuckDBPyConnection, options: ClusterOptions) -> dict[str, Any]:
    """The options that a user changes in order to get other clusters."""
    terms = database.scalar(con, "select parameters from wake.stored_runs where stage = 'terms'")
    stop_words = json.loads(terms)["stop_words"]
    return {"seed": options.seed, "clusters": options.clusters, "stop_words": stop_words}
