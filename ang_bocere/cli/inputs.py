"""What the subcommands share: finding the input files, loading the model, and saying what went wrong."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ang_bocere.formats.kinds import SUFFIXES
from ang_bocere.formats.word_list import WordList, load_word_list
from ang_bocere.ud.lenient import FaultCount
from ang_bocere.ud.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language


def say(message: object) -> None:
    print(f"bocere: {message}", file=sys.stderr)


def report_faults(sentences: Iterable[Sentence], source: str, outcome: str = "kept unchanged") -> Iterator[Sentence]:
    """Pass a file's sentences on, and at its end say how many were faulty."""
    count = FaultCount()
    yield from count.watch(sentences)
    if message := count.describe(outcome):
        say(f"warning: {source}: {message}")


def load_pipeline(arguments: Namespace) -> "Language":
    """The pipeline that the arguments of `add_model` ask for. It is loaded once."""
    from ang_bocere.components.loading import load_model

    return load_model(arguments.model)


def load_lexicon(arguments: Namespace) -> WordList | None:
    """The word list that the argument of `add_lexicon` names. It is read once, and then takes the place of its path."""
    if isinstance(arguments.lexicon, Path):
        arguments.lexicon = load_word_list(arguments.lexicon)
    lexicon: WordList | None = arguments.lexicon
    return lexicon


def find_files(paths: list[Path]) -> Iterator[tuple[Path, Path]]:
    """Each input, with its path inside the folder that it was found in."""
    for path in paths:
        if not path.is_dir():
            yield path, Path(path.name)
            continue
        inside = sorted(file.relative_to(path) for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)
        # Hidden files, and the lock files that Word keeps beside an open document.
        shown = [f for f in inside if (path / f).is_file() and not any(p.startswith((".", "~$")) for p in f.parts)]
        if not shown:
            say(f"{path}: holds no files ending in {', '.join(SUFFIXES)}")
        yield from ((path / file, file) for file in shown)
