"""Analyse the files of one command, and give each a name of its own."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from tqdm import tqdm

from ang_bocere.analysis import Options, analyse, document_name, number_sentences
from ang_bocere.cli.inputs import load_lexicon, report_faults, say
from ang_bocere.cli.workers import Workers
from ang_bocere.components.loading import load_model
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Text, read_passages
from ang_bocere.ud.sentence import Sentence

PROGRESS_AFTER_SECONDS = 3


def source_name(path: Path) -> str:
    """A path as text that can be written out, whatever its bytes."""
    return str(path).encode(errors="replace").decode()


class Texts:
    """Analyses the passages of a file in parallel."""

    def __init__(self, arguments: Namespace, workers: Workers) -> None:
        self._arguments = arguments
        self._workers = workers
        self._lexicon = load_lexicon(arguments)
        self._names: set[str] = set()

    def analyse(self, path: Path) -> Iterator[Sentence]:
        source = source_name(path)
        name = self._unique(document_name(source))
        return report_faults(number_sentences(self._analysed(path, source, name), name), source)

    def _analysed(self, path: Path, source: str, name: str) -> Iterator[Sentence]:
        arguments = self._arguments
        options = Options(arguments.sentence_per_line, arguments.tokenised, arguments.overwrite, self._lexicon)
        length, passages = read_passages(read_bytes(path), source, arguments.input_format)
        analysed = self._workers.map(partial(_analyse, arguments.model, options), passages)
        is_first = True
        settings = {"unit": "char", "unit_scale": True, "leave": False, "mininterval": 1}
        with tqdm(desc=path.name, total=length, delay=PROGRESS_AFTER_SECONDS, **settings) as progress:  # type: ignore[call-overload]
            for passage, sentences in analysed:
                if is_first and sentences and isinstance(passage, Text):
                    sentences[0].comments.insert(0, f"# newdoc id = {name}")
                is_first = is_first and not sentences
                yield from sentences
                progress.update(len(passage.text))
        if is_first:
            say(f"{source}: holds no text, so there are no sentences")

    def _unique(self, name: str) -> str:
        candidates = (name if number == 1 else f"{name}_{number}" for number in count(1))
        unique = next(candidate for candidate in candidates if candidate not in self._names)
        self._names.add(unique)
        return unique


def _analyse(model: str | None, options: Options, passage: Passage) -> list[Sentence]:
    """A worker is given the model's name, and loads it once."""
    return analyse(load_model(model), passage, options)
