"""`bocere parse`."""

import shutil
import uuid
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from tqdm import tqdm

from ang_bocere.analysis import Options, analyse, document_name, identify, language_warning
from ang_bocere.cli.arguments import add_inputs, add_model, add_output, positive
from ang_bocere.cli.inputs import find_files, say
from ang_bocere.cli.outputs import open_output, plan_outputs
from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Text, read_passages
from ang_bocere.formats.writers import WRITERS

SPOOL_CHARACTERS = 2**22
PROGRESS_AFTER_SECONDS = 3


@dataclass(frozen=True)
class Job:
    """Analyses and formats a passage, in any process.

    A worker cannot know its sentences' numbers, so it writes `placeholder` where their ids go.
    """

    model: str | None
    options: Options
    output_format: str
    placeholder: str

    def __call__(self, passage: Passage, new_document: str | None) -> list[str]:
        sentences = analyse(load_model(self.model), passage, self.options)
        if new_document and sentences and isinstance(passage, Text):
            sentences[0].comments.insert(0, f"# newdoc id = {new_document}")
        for sentence in sentences:
            identify(sentence, self.placeholder)
        return [WRITERS[self.output_format].sentence(sentence, passage.source) for sentence in sentences]


class Batch:
    """Parses files one after another, and the passages of each in parallel."""

    def __init__(self, job: Job, arguments: Namespace, pool: ProcessPoolExecutor | None) -> None:
        self._job = job
        self._arguments = arguments
        self._pool = pool
        self._names: set[str] = set()
        self.failures = 0

    def write(self, paths: list[Path], target: Path | None) -> None:
        """A file that fails leaves nothing in the output. If all fail, an old output stays as it is."""
        writer = WRITERS[self._job.output_format]
        with ExitStack() as stack:
            output = None
            for path in tqdm(paths, unit="file", delay=PROGRESS_AFTER_SECONDS, disable=len(paths) < 2):
                with SpooledTemporaryFile(SPOOL_CHARACTERS, "w+", encoding="utf-8", newline="") as spool:
                    try:
                        self._parse(path, spool)
                    except InputError as error:
                        say(error)
                        self.failures += 1
                        continue
                    if output is None:
                        output = stack.enter_context(open_output(target))
                        output.write(writer.header)
                    spool.seek(0)
                    shutil.copyfileobj(spool, output)
            if output:
                output.write(writer.footer)

    def _parse(self, path: Path, spool: IO[str]) -> None:
        source = str(path).encode(errors="replace").decode()
        length, passages = read_passages(read_bytes(path), source, self._arguments.input_format)
        name = self._unique(document_name(source))
        count = 0
        settings = {"unit": "char", "unit_scale": True, "leave": False, "mininterval": 1}
        with tqdm(desc=path.name, total=length, delay=PROGRESS_AFTER_SECONDS, **settings) as progress:  # type: ignore[call-overload]
            for passage, sentences in self._analysed(passages, name):
                if not count and (warning := language_warning(load_model(self._job.model), passage)):
                    say(f"warning: {source}: {warning}")
                numbered = enumerate(sentences, start=count + 1)
                spool.write("".join(text.replace(self._job.placeholder, f"{name}-{n}") for n, text in numbered))
                count += len(sentences)
                progress.update(len(passage.text))
        if not count:
            say(f"{source}: holds no text, so there are no sentences")

    def _analysed(self, passages: Iterator[Passage], name: str) -> Iterator[tuple[Passage, list[str]]]:
        pending: deque[tuple[Passage, Future[list[str]]]] = deque()
        for index, passage in enumerate(passages):
            new_document = None if index else name
            if not self._pool:
                yield passage, self._job(passage, new_document)
                continue
            pending.append((passage, self._pool.submit(self._job, passage, new_document)))
            if len(pending) > 2 * self._arguments.processes:
                done, future = pending.popleft()
                yield done, future.result()
        yield from ((passage, future.result()) for passage, future in pending)

    def _unique(self, name: str) -> str:
        candidates = (name if number == 1 else f"{name}_{number}" for number in range(1, len(self._names) + 2))
        unique = next(candidate for candidate in candidates if candidate not in self._names)
        self._names.add(unique)
        return unique


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_model(parser)
    add_output(parser, "a file, or a folder (ending in /) for one file each")
    add = parser.add_argument
    add("--format", choices=WRITERS, help="by default, the suffix of OUT or else conllu")
    add("--overwrite", action="store_true", help="replace the annotation in CoNLL-U, and not only its blanks")
    add("--processes", type=positive, default=1, metavar="N", help="the number of cores to use")


def run(arguments: Namespace) -> int:
    suffix = Path(arguments.output or "").suffix.lower().removeprefix(".")
    output_format = arguments.format or (suffix if suffix in WRITERS else "conllu")
    plan = plan_outputs(list(find_files(arguments.files)), arguments.output, f".{output_format}")
    options = Options(arguments.sentence_per_line, arguments.tokenised, arguments.overwrite)
    job = Job(arguments.model, options, output_format, uuid.uuid4().hex)
    load_model(arguments.model)
    with ExitStack() as stack:
        pool = stack.enter_context(ProcessPoolExecutor(arguments.processes)) if arguments.processes > 1 else None
        batch = Batch(job, arguments, pool)
        for target, paths in plan.items():
            batch.write(paths, target)
    return 1 if batch.failures or not any(plan.values()) else 0
