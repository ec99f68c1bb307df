"""Measure the tables of docs/performance.md, print them and, with --write, put them in the page."""

import argparse
import compileall
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import textwake
from benchmarks import (
    clusters,
    end_to_end,
    first_run,
    generate,
    interfaces,
    loading,
    memory,
    neighbors,
    terms,
    topics,
)
from benchmarks.harness import Measurement, Side, measure
from textwake import resources

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
# The files and folders that are looked for, whatever their endings. Missing ones are passed over.
COLLECTIONS = (
    "archaeology", "collective-action", "r-devel", "openalex", "pdfs", "fed", "nips", "hepth",
    "mlanthology",
)  # fmt: skip
STAGES = ("terms", "phrases", "neighbors", "clusters", "influence", "topics")
SIZES = (10_000, 100_000, 1_000_000)

Row = list[str]


@dataclass(frozen=True)
class Bench:
    sources: dict[str, Path]
    sizes: tuple[int, ...]
    threads: int
    work: Path

    def among(self, *names: str) -> list[str]:
        return [name for name in names if name in self.sources]

    def measure(self, side: Side, name: str, source: Path | None = None) -> Measurement:
        folder = self.work / name
        folder.mkdir(exist_ok=True)
        return measure(side, source or self.sources[name], self.threads, folder)


def builds(bench: Bench) -> Iterator[Row]:
    yield ["Collection", "Scored documents", "`build`", "Script", "Ratio", "Peak GB", "File GB"]
    for name in bench.sources:
        ours = bench.measure(end_to_end.build, name)
        peer = bench.measure(end_to_end.script_and_lda, name)
        documents = f"{ours.details['documents']:,}"
        yield [name, documents, _time(ours), _time(peer), _ratio(ours, peer), *_sizes(ours)]


def loads(bench: Bench) -> Iterator[Row]:
    yield ["Collection", "`load`", "Yardstick", "Times as long", "The yardstick's job"]
    for name in bench.among("archaeology", "collective-action", "r-devel", "mlanthology"):
        ours, peer = (bench.measure(side, name) for side in (loading.load, loading.yardstick))
        yield [name, _time(ours), _time(peer), _ratio(peer, ours), peer.quality]


def stages(bench: Bench) -> Iterator[Row]:
    yield ["Collection", "Stage", "Peer", "textwake", "Peer's", "Ratio", "Quality: ours; peer's"]
    once = cache(bench.measure)  # a stage may have several peers
    for name in bench.among("hepth", "mlanthology"):
        for module in (terms, neighbors, clusters, topics):
            for both in (both for both in module.COMPARISONS if both.peer):
                ours, peer = once(both.ours, name), once(both.peer, name)
                times = [_time(ours), _time(peer), _ratio(ours, peer)]
                yield [name, both.stage, both.peer_name, *times, f"{ours.quality}; {peer.quality}"]


def commands(bench: Bench) -> Iterator[Row]:
    yield ["Command", *(way.stage for way in interfaces.COMMANDS)]
    for name in bench.among("archaeology"):
        ways = [bench.measure(way.ours, name).details for way in interfaces.COMMANDS]
        for command in ways[0]:
            yield [f"`{command}`", *(f"{seconds[command]:.2f}" for seconds in ways)]


def queries(bench: Bench) -> Iterator[Row]:
    yield ["Collection", "Through", "Times"]
    for name in bench.among("archaeology"):
        for way in interfaces.QUERIES:
            yield [name, way.stage, bench.measure(way.ours, name).quality]
    for name in bench.among("mlanthology"):
        yield [name, "Python", bench.measure(interfaces.by_python, name).quality]


def small(bench: Bench) -> Iterator[Row]:
    yield ["On mlanthology", "Seconds"]
    for name in bench.among("mlanthology"):
        for run in first_run.COMPARISONS:
            yield [run.stage, _time(bench.measure(run.ours, name))]


def limits(bench: Bench) -> Iterator[Row]:
    yield ["Collection", "Smallest limit accepted", "Peak GB", "`build`"]
    for name in bench.among("archaeology", "nips", "hepth", "mlanthology"):
        ours = bench.measure(memory.least, name)
        yield [name, ours.quality, f"{ours.peak_bytes / 1e9:.2f}", _time(ours)]


def growth(bench: Bench) -> Iterator[Row]:
    columns = [f"`{stage}`" for stage in STAGES]
    yield ["Generated documents", "`build`", *columns, "Load and report", "Peak GB", "File GB"]
    for size in bench.sizes:
        source = bench.work / f"{size}.parquet"
        if not source.exists():
            generate.write(source, size)
        ours = bench.measure(end_to_end.build, str(size), source)
        seconds = ours.details["stages"]
        parts = [*(seconds[stage] for stage in STAGES), ours.seconds - sum(seconds.values())]
        yield [f"{size:,}", _time(ours), *map(_seconds, parts), *_sizes(ours)]


TABLES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    table.__name__: table
    for table in (builds, loads, stages, commands, queries, small, limits, growth)
}


def _seconds(seconds: float) -> str:
    return f"{seconds:.0f}" if seconds >= 20 else f"{seconds:.1f}"


def _time(measured: Measurement) -> str:
    time_taken = f"{measured.seconds:.2f}" if measured.seconds < 1 else _seconds(measured.seconds)
    return time_taken + "*" * bool(measured.sampled)


def _ratio(one: Measurement, other: Measurement) -> str:
    return f"{_seconds(other.seconds / one.seconds)}x"


def _sizes(measured: Measurement) -> Row:
    return [f"{measured.peak_bytes / 1e9:.1f}", f"{measured.details['file_bytes'] / 1e9:.2f}"]


def _printed(rows: Iterator[Row]) -> str:
    """Each row is printed as soon as it has been measured."""
    lines: list[str] = []
    for row in rows:
        for cells in [row] if lines else [row, ["---"] * len(row)]:
            lines.append(f"| {' | '.join(cells)} |")
            print(lines[-1], flush=True)
    return "\n".join(lines)


def with_table(page: str, name: str, table: str) -> str:
    """The page has a comment before each table's place, and another after it."""
    place = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.S)
    return place.sub(lambda found: f"{found[1]}{table}\n{found[2]}", page, count=1)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tables", description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {', '.join(COLLECTIONS)}")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--collections", nargs="+", choices=COLLECTIONS, default=COLLECTIONS)
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, help="for growth")
    parser.add_argument("--threads", type=int, default=resources.current().threads)
    parser.add_argument("--keep", type=Path, help="a folder that keeps databases between runs")
    parser.add_argument("--write", action="store_true", help="replace the page's tables")
    args = parser.parse_args(argv)

    found = {path.stem: path.resolve() for path in args.data.iterdir()}
    sources = {name: found[name] for name in args.collections if name in found}
    compileall.compile_dir(Path(textwake.__file__).parent, quiet=1)  # as installing it does
    with tempfile.TemporaryDirectory(prefix="textwake-benchmark-") as scratch:
        bench = Bench(sources, tuple(args.sizes), args.threads, args.keep or Path(scratch))
        bench.work.mkdir(exist_ok=True)
        bench.measure(end_to_end.warm_up, "warm-up", bench.work)
        for name in args.only:
            started = time.perf_counter()
            table = _printed(TABLES[name](bench))
            print(f"\n{name}: {time.perf_counter() - started:.0f} s\n", file=sys.stderr)
            if args.write:
                page = PAGE.read_text(encoding="utf-8")
                PAGE.write_text(with_table(page, name, table), encoding="utf-8")


if __name__ == "__main__":
    main()
