"""`bocere parse`."""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from tqdm import tqdm

from ang_bocere.analysis import Options, analyse, document_name, number_sentences
from ang_bocere.cli.arguments import add_inputs, add_model, add_output, positive
from ang_bocere.cli.inputs import find_files, report_faults, say
from ang_bocere.cli.outputs import choose_format, open_output, plan_outputs
from ang_bocere.cli.workers import Workers
from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Text, read_passages
from ang_bocere.formats.writers import WRITERS, Writer
from ang_bocere.ud.sentence import Sentence

FORMATS = WRITERS
SPOOL_CHARACTERS = 2**22
PROGRESS_AFTER_SECONDS = 3


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_model(parser)
    add_output(parser, "a file, or a folder (ending in /) for one file each")
    add = parser.add_argument
    add("--format", choices=FORMATS, help="by default, the suffix of OUT or else conllu")
    add("--overwrite", action="store_true", help="replace the annotation in CoNLL-U, and not only its blanks")
    add("--processes", type=positive, default=1, metavar="N", help="the number of cores to use")


def run(arguments: Namespace) -> int:
    name = choose_format(arguments.format, arguments.output, FORMATS)
    plan = plan_outputs(list(find_files(arguments.files)), arguments.output, f".{name}")
    if not FORMATS[name].joins_files and any(len(paths) > 1 for paths in plan.values()):
        raise InputError(f"{name} output holds one text; give a folder, as in -o out/")
    load_model(arguments.model)
    with Workers(arguments.processes) as workers:
        batch = Batch(arguments, FORMATS[name], workers)
        for target, paths in plan.items():
            try:
                batch.write(paths, target)
            except InputError as error:
                batch.fail(error)
    return 1 if batch.has_failed or not any(plan.values()) else 0


class Batch:
    """Parses files one after another, and the passages of each in parallel."""

    def __init__(self, arguments: Namespace, writer: Writer, workers: Workers) -> None:
        self._arguments = arguments
        self._writer = writer
        self._workers = workers
        self._names: set[str] = set()
        self.has_failed = False

    def write(self, paths: list[Path], target: Path | None) -> None:
        """A file that fails leaves nothing in the output. If all fail, an old output stays as it is."""
        with ExitStack() as stack:
            output = None
            for spool in self._formatted(paths):
                if output is None:
                    output = stack.enter_context(open_output(target, force=self._arguments.force))
                    output.write(self._writer.header)
                shutil.copyfileobj(spool, output)
            if output:
                output.write(self._writer.footer)

    def fail(self, error: InputError) -> None:
        say(error)
        self.has_failed = True

    def _formatted(self, paths: list[Path]) -> Iterator[IO[str]]:
        """The output of each file that can be analysed to its end."""
        for path in tqdm(paths, unit="file", delay=PROGRESS_AFTER_SECONDS, disable=len(paths) < 2):
            source = str(path).encode(errors="replace").decode()
            name = self._unique(document_name(source))
            sentences = report_faults(number_sentences(self._analysed(path, source, name), name), source)
            with SpooledTemporaryFile(SPOOL_CHARACTERS, "w+", encoding="utf-8", newline="") as spool:
                try:
                    for piece in self._writer.body(sentences, source):
                        spool.write(piece)
                except InputError as error:
                    self.fail(error)
                else:
                    spool.seek(0)
                    yield spool

    def _analysed(self, path: Path, source: str, name: str) -> Iterator[Sentence]:
        arguments = self._arguments
        options = Options(arguments.sentence_per_line, arguments.tokenised, arguments.overwrite)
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
