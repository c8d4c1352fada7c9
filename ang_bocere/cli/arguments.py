"""The arguments that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from ang_bocere.formats.kinds import SUFFIXES


def add_inputs(parser: ArgumentParser, *, required: bool = True) -> None:
    add = parser.add_argument
    nargs = "+" if required else "*"
    add("files", nargs=nargs, type=Path, metavar="FILE", help="a file in any input format, a folder, or - for stdin")
    formats = list(dict.fromkeys(SUFFIXES.values()))
    add("--input-format", choices=formats, help="by default, each file's suffix or content decides")
    add("--sentence-per-line", action="store_true", help="each line of text is one sentence")
    add("--tokenised", "--tokenized", action="store_true", help="white space alone separates the tokens")


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="DIR", help="a model folder or package, instead of the released model")


def add_lexicon(parser: ArgumentParser) -> None:
    meaning = "your own word list (CSV, TSV or XLSX: form, lemma, class, gloss), which overrules the model"
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help=meaning)


def add_labels(parser: ArgumentParser) -> None:
    parser.add_argument("--labels-from", type=Path, metavar="CORPUS", help="allow this corpus's labels, not UD's")


def add_output(parser: ArgumentParser, meaning: str = "a file, instead of standard output") -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help=meaning)
    parser.add_argument("--force", action="store_true", help="replace OUT even if it may hold your own work")


def positive(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise ArgumentTypeError("must be a whole number, 1 or more")
    return int(value)
