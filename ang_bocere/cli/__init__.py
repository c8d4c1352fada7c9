"""The `bocere` command. Each subcommand is imported only when it runs, as spaCy is slow to load."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from ang_bocere.about import __version__
from ang_bocere.errors import report_errors

OUTPUT_FORMATS = ("conllu", "csv", "xml", "jsonl")
INPUT_FORMATS = ("text", "conllu", "tei", "word")
CONDITIONS = {
    "form": "a form in any spelling; * stands for any letters, and commas separate alternatives",
    "lemma": "a headword, with or without length marks",
    "upos": "a word class, such as NOUN",
    "feats": "features, such as 'Case=Dat|Number=Plur'",
    "deprel": "a relation, such as obj, with its subtypes",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # Words are made by the million and form no cycles, so frequent collection only costs time.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        with report_errors("bocere"):
            status = import_module(f"ang_bocere.cli.{arguments.command}").run(arguments)
            sys.stdout.flush()
            return status
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _positive(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(value)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bocere", description="Universal Dependencies for Old English.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    model = argparse.ArgumentParser(add_help=False)
    model.add_argument("--model", metavar="DIR", help="a model folder or package, instead of the released model")
    labels = argparse.ArgumentParser(add_help=False)
    labels.add_argument("--labels-from", type=Path, metavar="CORPUS", help="allow this corpus's labels, not UD's")
    inputs = argparse.ArgumentParser(add_help=False)
    add = inputs.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="text, TEI, Word or CoNLL-U; a folder; or - for stdin")
    add("--input-format", choices=INPUT_FORMATS, help="by default, each file's suffix or content decides")
    add("--sentence-per-line", action="store_true", help="each line of text is one sentence")
    add("--tokenised", "--tokenized", action="store_true", help="white space alone separates the tokens")

    add = commands.add_parser("parse", parents=[inputs, model], help="analyse texts").add_argument
    add("--format", choices=OUTPUT_FORMATS, help="by default, the suffix of OUT or else conllu")
    add("-o", "--output", metavar="OUT", help="a file, or a folder (ending in /) for one file each")
    add("--overwrite", action="store_true", help="replace the annotation in CoNLL-U, and not only its blanks")
    add("--processes", type=_positive, default=1, metavar="N", help="the number of cores to use")

    add = commands.add_parser("evaluate", parents=[model, labels], help="score against a treebank").add_argument
    add("gold", type=Path, metavar="GOLD.conllu")
    add("--json", action="store_true", help="print JSON instead of tables")

    add = commands.add_parser("check", parents=[labels], help="list the faults in CoNLL-U files").add_argument
    add("files", nargs="+", type=Path, metavar="FILE.conllu")

    add = commands.add_parser("search", parents=[inputs, model], help="search raw or parsed texts").add_argument
    for name, meaning in CONDITIONS.items():
        add(f"--{name}", help=meaning)
    for name in CONDITIONS:
        add(f"--head-{name}", metavar=name.upper(), help="the same, of the word's head")
    add("--order", choices=["before", "after"], help="where the word stands in relation to its head")
    add("--count", type=lambda names: names.split(","), metavar="BY", help="count by attributes, such as lemma,Case")
    add("--format", choices=["table", "csv"], default="table")
    return parser
