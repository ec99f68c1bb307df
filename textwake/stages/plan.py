"""Which stages there are, and what each needs."""

from collections.abc import Iterable
from dataclasses import dataclass

from textwake.errors import TextwakeError
from textwake.stages import options


@dataclass(frozen=True)
class Stage:
    """The module `stages/<name>.py` runs it, and fills the tables in `sql/<name>/`."""

    name: str
    options: type
    needs: tuple[str, ...]  # every stage before it that it depends on, however indirectly
    reads: tuple[str, ...] = ("texts",)  # what it takes from the loader


STAGES = {
    stage.name: stage
    for stage in (
        Stage("terms", options.TermOptions, needs=()),
        Stage("neighbors", options.NeighborOptions, needs=("terms",)),
        Stage("clusters", options.ClusterOptions, needs=("terms", "neighbors")),
        Stage("influence", options.InfluenceOptions, needs=("terms", "neighbors")),
        Stage("topics", options.TopicOptions, needs=("terms",), reads=("texts", "citations")),
    )
}


def plan(only: Iterable[str]) -> list[Stage]:
    """The named stages and those that they need, in running order. No names means all."""
    wanted = set(only) or set(STAGES)
    if unknown := wanted - STAGES.keys():
        raise TextwakeError(f"There is no stage {min(unknown)}; try {', '.join(STAGES)}.")
    wanted |= {need for name in wanted for need in STAGES[name].needs}
    return [stage for stage in STAGES.values() if stage.name in wanted]
