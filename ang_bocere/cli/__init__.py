"""The `bocere` command.

Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`. Only the one that is called is imported,
and it leaves spaCy, which is slow to load, until it runs.
"""

import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from ang_bocere.about import __version__
from ang_bocere.errors import report_errors

COMMANDS = {
    "parse": "analyse texts",
    "search": "search raw or parsed texts",
    "glossary": "make the glossary of a text",
    "annotate": "add the analysis to a copy of a TEI edition",
    "check": "list the faults in CoNLL-U files",
    "evaluate": "score against a treebank",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse_arguments(sys.argv[1:] if argv is None else argv)
    # Words are made by the million and form no cycles, so frequent collection only costs time.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        with report_errors("bocere"), _tidy_termination():
            status: int = arguments.run(arguments)
            sys.stdout.flush()
            return status
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """Make SIGTERM unwind the command as Ctrl-C does, which ends its workers and removes its scratch files."""
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _parse_arguments(argv: Sequence[str]) -> Namespace:
    parser = ArgumentParser(prog="bocere", description="Universal Dependencies for Old English.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv[:1]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
