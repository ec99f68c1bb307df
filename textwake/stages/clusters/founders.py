"""Find the members from about each cluster's birth whom its later members follow most."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake.analysis.clusters import trends
from textwake.stages.corpus import Corpus


def store(
    con: DuckDBPyConnection, corpus: Corpus, labels: np.ndarray, births: Sequence[int | None]
) -> None:
    is_candidate = np.zeros(len(corpus), bool)
    for cluster, birth in enumerate(births):
        if birth is not None:
            own = labels == cluster
            is_candidate[own] = trends.about_birth(
                corpus.period_no[own], birth, corpus.period_no[-1]
            )
    members = {
        "doc_no": np.arange(len(corpus), dtype=np.int32),
        "cluster_id": labels + 1,
        "n_earlier": corpus.n_earlier,
        "is_candidate": is_candidate,
    }
    con.register("textwake_members", pa.table(members))  # a rollback drops it too
    con.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    con.unregister("textwake_members")
