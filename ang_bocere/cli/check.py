"""`bocere check`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ang_bocere.cli.arguments import add_labels
from ang_bocere.errors import InputError
from ang_bocere.files import read_text
from ang_bocere.ud.check import check, read_inventory


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.conllu")
    add_labels(parser)


def run(arguments: Namespace) -> int:
    inventory = read_inventory(arguments.labels_from)
    status = 0
    for path in arguments.files:
        try:
            sentences, faults = check(read_text(path), str(path), inventory)
        except InputError as error:
            print(f"bocere: {error}", file=sys.stderr)
            status = 1
            continue
        for fault in faults:
            print(fault)
        print(f"{path}: {_count(len(sentences), 'sentence')}, {_count(len(faults), 'fault')}", file=sys.stderr)
        status |= bool(faults)
    return status


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"
