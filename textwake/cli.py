"""The `textwake` command: open the database, call the library, print."""

import atexit
import gc
import io
import os
import signal
import sys
from argparse import Namespace
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import textwake
from textwake import arguments, options, printing, resources
from textwake.errors import TextwakeError, is_interrupt, plain_message
from textwake.fetching.options import FetchOptions
from textwake.loader.workers import hide_pandas
from textwake.messages import printable
from textwake.reports import output
from textwake.reports.options import ReportOptions
from textwake.stages import plan

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

OBJECTS_BETWEEN_COLLECTIONS = 200_000  # with Python's 700, garbage collection slows imports


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or pipe gets every character, whatever the locale; a terminal what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        name, args = arguments.parse(sys.argv[1:] if argv is None else argv)
        if argv is None:
            _tune_process(name, args)
        COMMANDS[name](args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (Exception, KeyboardInterrupt) as error:
        if is_interrupt(error):
            _fail("Stopped. Finished work is kept, and the same command does the rest.")
            return 130
        if (message := plain_message(error)) is None:
            raise
        _fail(message)
        return 1
    return 0


def _tune_process(command: str, args: Namespace) -> None:
    """What only a process of textwake's own may change."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python would search all of numba for cycles as it exits
    if command != "demo" and not getattr(args, "scheduler", None):
        hide_pandas()


def _fail(message: str) -> None:
    print(printable(f"textwake: {message}"), file=sys.stderr)


def _given(args: Namespace, groups: tuple[type, ...]) -> dict[str, Any]:
    return options.given_for(groups, vars(args))


def _writer(path: str, create: bool = False) -> AbstractContextManager["DuckDBPyConnection"]:
    from textwake import files

    return files.open_to_write(path, create)


def _reader(path: str) -> "DuckDBPyConnection":
    from textwake import files

    return files.open_to_read(path)


def build(args: Namespace) -> None:
    analyzed = _until_file(args) or Path(args.database)
    # Mistakes that need no data are caught before the long work.
    output.check_target(_report_file(args, analyzed), Path(args.database))
    plan.request(args.only, vars(args))
    options.pick(ReportOptions, vars(args))
    with _writer(args.database, create=True) as con:
        textwake.load(con, args.inputs, **_given(args, arguments.LOADING))
        _analyze(con, args)
        if args.until is None:
            _report(con, analyzed, args)
    if args.until is not None:
        with _reader(str(analyzed)) as con:
            _report(con, analyzed, args)


def fetch(args: Namespace) -> None:
    def stop(*_: object) -> None:
        raise TextwakeError("The fetch was told to stop.")

    earlier = signal.signal(signal.SIGTERM, stop)
    try:
        print(printable(str(textwake.fetch(args.folder, **_given(args, (FetchOptions,))))))
    finally:
        signal.signal(signal.SIGTERM, earlier)


def load(args: Namespace) -> None:
    with _writer(args.database, create=True) as con:
        textwake.load(con, args.inputs, **_given(args, arguments.LOADING))


def remove(args: Namespace) -> None:
    with _writer(args.database) as con:
        textwake.remove(con, *args.sources)


def exclude(args: Namespace) -> None:
    with _writer(args.database) as con:
        textwake.exclude(con, args.condition)


def include(args: Namespace) -> None:
    with _writer(args.database) as con:
        textwake.include(con, *args.conditions)


def analyze(args: Namespace) -> None:
    with (_writer if args.until is None else _reader)(args.database) as con:
        _analyze(con, args)


def _analyze(con: "DuckDBPyConnection", args: Namespace) -> None:
    given = _given(args, arguments.ANALYSIS)
    if file := _until_file(args):
        print(printable(str(textwake.analyze_until(con, args.until, file, args.only, **given))))
    else:
        textwake.analyze(con, args.only, **given)


def _until_file(args: Namespace) -> Path | None:
    file = Path(args.database)
    return None if args.until is None else file.parent / f"{file.stem}-until-{args.until}.duckdb"


def report(args: Namespace) -> None:
    with _reader(args.database) as con:
        _report(con, Path(args.database), args)


def _report(con: "DuckDBPyConnection", database: Path, args: Namespace) -> None:
    given = _given(args, arguments.REPORTING)
    with resources.limited(con, options.pick(options.MachineOptions, vars(args))):
        file = textwake.report(con, _report_file(args, database), **given)
    print(printable(str(file)))


def _report_file(args: Namespace, database: Path) -> Path:
    return Path(args.output or database.parent / f"{database.stem}.html").expanduser()


def sql(args: Namespace) -> None:
    from textwake.connection import query_file

    with query_file(args.database, _query(args)) as result:
        if result:
            printing.WRITERS[args.format](printing.column_names(result), printing.stream(result))


def _query(args: Namespace) -> str:
    """As given, or for `-` from standard input."""
    if args.query != "-":
        return args.query
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TextwakeError("The SQL on standard input is not UTF-8: save it as that.") from error


def export(args: Namespace) -> None:
    query = _query(args)
    with _reader(args.database) as con:
        for file in textwake.export(con, args.output, query, **_given(args, arguments.EXPORTING)):
            print(printable(str(file)))


def explain(args: Namespace) -> None:
    with _reader(args.database) as con:
        print(textwake.explain(con, args.document))


def evaluate(args: Namespace) -> None:
    with _reader(args.database) as con:
        print(textwake.evaluate(con))


def status(args: Namespace) -> None:
    with _reader(args.database) as con:
        print(textwake.status(con))


def demo(args: Namespace) -> None:
    from textwake import demo

    addresses = demo.addresses()
    with _writer(args.database, create=True) as con:
        print(demo.run(con, addresses, args.database))


COMMANDS = {
    command.__name__: command
    for command in (
        build,
        fetch,
        load,
        remove,
        exclude,
        include,
        analyze,
        report,
        sql,
        export,
        explain,
        evaluate,
        status,
        demo,
    )
}
