"""`bocere parse`."""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from tqdm import tqdm

from ang_bocere.cli.arguments import add_inputs, add_lexicon, add_model, add_output, positive
from ang_bocere.cli.inputs import find_files, load_pipeline, say
from ang_bocere.cli.outputs import choose_format, open_output, plan_outputs
from ang_bocere.cli.texts import PROGRESS_AFTER_SECONDS, Texts, source_name
from ang_bocere.cli.workers import Workers
from ang_bocere.components import find_dictionary
from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError
from ang_bocere.formats.writers import WRITERS, Writer
from ang_bocere.ud.sentence import Sentence

FORMATS = [*WRITERS, "html"]
SPOOL_CHARACTERS = 2**22


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_model(parser)
    add_lexicon(parser)
    add_output(parser, "a file, or a folder (ending in /) for one file each")
    add = parser.add_argument
    add("--format", choices=FORMATS, help="by default, the suffix of OUT or else conllu")
    add("--overwrite", action="store_true", help="replace the annotation in CoNLL-U, and not only its blanks")
    add("--processes", type=positive, default=1, metavar="N", help="the number of cores to use")


def run(arguments: Namespace) -> int:
    name = choose_format(arguments.format, arguments.output, FORMATS)
    plan = plan_outputs(list(find_files(arguments.files)), arguments.output, f".{name}")
    writer = WRITERS.get(name) or Writer(partial(_write_edition, arguments), joins_files=False)
    if not writer.joins_files and any(len(paths) > 1 for paths in plan.values()):
        raise InputError(f"{name} output holds one text; give a folder, as in -o out/")
    load_model(arguments.model)
    with Workers(arguments.processes) as workers:
        batch = Batch(arguments, writer, workers)
        for target, paths in plan.items():
            try:
                batch.write(paths, target)
            except InputError as error:
                batch.fail(error)
    return 1 if batch.has_failed or not any(plan.values()) else 0


def _write_edition(arguments: Namespace, sentences: Iterable[Sentence], source: str) -> Iterator[str]:
    # The other formats should not wait for the templates.
    from ang_bocere.views.reading.glossary import compile_glossary
    from ang_bocere.views.reading.lines import set_out, titled
    from ang_bocere.views.reading.web import edition_page

    works = set_out(titled(sentences, source))
    yield edition_page(compile_glossary(works, find_dictionary(load_pipeline(arguments))))


class Batch:
    """Parses files one after another."""

    def __init__(self, arguments: Namespace, writer: Writer, workers: Workers) -> None:
        self._arguments = arguments
        self._writer = writer
        self._texts = Texts(arguments, workers)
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
            with SpooledTemporaryFile(SPOOL_CHARACTERS, "w+", encoding="utf-8", newline="") as spool:
                try:
                    for piece in self._writer.body(self._texts.analyse(path), source_name(path)):
                        spool.write(piece)
                except InputError as error:
                    self.fail(error)
                else:
                    spool.seek(0)
                    yield spool
