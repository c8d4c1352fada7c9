"""Where results go. An input is never replaced, and any other file only with `--force`."""

import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO, TextIO

from ang_bocere.errors import InputError
from ang_bocere.files import STDIN, replacing

Inputs = list[tuple[Path, Path]]

OTHER_SUFFIXES = {"conll": "conllu", "tei": "xml", "htm": "html", "ndjson": "jsonl"}
# Other programs take these suffixes as a promise of the content. Any other, such as .txt, promises nothing.
PROMISING_SUFFIXES = frozenset(
    """arrow bz2 conllu csv db doc docx epub gz html jpg json jsonl md numbers ods odt pages parquet pdf pickle pkl png
    pos psd rtf spacy sqlite svg tab tar tex toml tsv vrt xhtml xls xlsm xlsx xml xz yaml yml zip zst""".split()
)


def choose_format(given: str | None, output: str | None, formats: Collection[str]) -> str:
    """The format that `--format` gives, or else the output's suffix, or else the first of `formats`."""
    if given:
        return given
    suffix = "" if output is None or _is_folder(output) else Path(output).suffix.lower().removeprefix(".")
    name = OTHER_SUFFIXES.get(suffix, suffix)
    if name in formats:
        return name
    if name in PROMISING_SUFFIXES:
        offered = ", ".join(f".{name}" for name in formats if name in PROMISING_SUFFIXES)
        raise InputError(f"{output}: this command does not write .{suffix}; end the name in one of {offered}")
    return next(iter(formats))


def plan_outputs(inputs: Inputs, output: str | None, suffix: str) -> dict[Path | None, list[Path]]:
    """The inputs that go into each output. `None` is standard output."""
    paths = [path for path, _ in inputs]
    if output is None or output == "-":
        return {None: paths}
    plan: dict[Path | None, list[Path]] = {}
    if _is_folder(output):
        for path, inside in inputs:
            target = Path(output, "stdin" if path == STDIN else inside).with_suffix(suffix)
            if plan.setdefault(target, [path]) != [path]:
                raise InputError(f"{plan[target][0]} and {path} would both go to {target}; rename one")
    else:
        plan[Path(output)] = paths
    _protect(paths, filter(None, plan))
    return plan


@contextmanager
def open_output(output: str | Path | None, *, force: bool, inputs: Iterable[Path] = ()) -> Iterator[TextIO]:
    """Open a command's output as UTF-8 text. Bytes go to its `buffer`. `None` and `-` are standard output.

    A file appears only when it is whole. One that is there already may hold the user's corrections, whatever its
    format. So without `force` it is only compared with the result, and the first difference is an `InputError`.
    """
    if output is None or str(output) == "-":
        yield sys.stdout
        return
    target = Path(output)
    if _is_folder(str(output)):
        raise InputError(f"{output}: is a folder; name a file")
    _protect(inputs, [target])
    with _open_bytes(target, force) as raw:
        text = io.TextIOWrapper(raw, encoding="utf-8", newline="", write_through=True)
        yield text
        text.detach()


@contextmanager
def _open_bytes(target: Path, force: bool) -> Iterator[IO[bytes]]:
    if target.exists() and not target.is_file():
        # A device or a pipe must be written to, never replaced.
        with target.open("wb") as stream:
            yield stream
    elif target.exists() and target.stat().st_size and not force:
        with target.open("rb") as old, _Comparison(old, target) as comparison:
            yield comparison
            comparison.finish()
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target.resolve()) as scratch, scratch.open("wb") as stream:
            yield stream


class _Comparison(io.BytesIO):
    """A stream that keeps nothing, and accepts only the bytes that `old` holds."""

    def __init__(self, old: BinaryIO, path: Path) -> None:
        self._old = old
        self._refusal = f"{path}: exists and differs, so it may hold your work; choose another name, or add --force"

    def write(self, data: Any) -> int:
        if self._old.read(len(data)) != data:
            raise InputError(self._refusal)
        return len(data)

    def finish(self) -> None:
        if self._old.read(1):
            raise InputError(self._refusal)


def _is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def _protect(inputs: Iterable[Path], targets: Iterable[Path]) -> None:
    protected = set(map(_identity, inputs)) - {None}
    for target in targets:
        if _identity(target) in protected:
            raise InputError(f"{target}: is also an input; choose another output")


def _identity(path: Path) -> tuple[int, int] | None:
    """What two names for one file share, be they links or a redirected standard input."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
