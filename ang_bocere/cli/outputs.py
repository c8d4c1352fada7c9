"""Decide where results go, before any work is done, so that no input is ever overwritten."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ang_bocere.errors import InputError
from ang_bocere.files import STDIN, open_atomic

Inputs = list[tuple[Path, Path]]


def plan_outputs(inputs: Inputs, output: str | None, suffix: str) -> dict[Path | None, list[Path]]:
    """The inputs that go into each output. `None` is standard output."""
    paths = [path for path, _ in inputs]
    if output in (None, "-"):
        return {None: paths}
    assert output is not None
    plan: dict[Path | None, list[Path]] = {}
    if output.endswith(("/", os.sep)) or Path(output).is_dir():
        for path, inside in inputs:
            target = Path(output, "stdin" if path == STDIN else inside).with_suffix(suffix)
            if plan.setdefault(target, [path]) != [path]:
                raise InputError(f"{plan[target][0]} and {path} would both go to {target}; rename one")
    else:
        plan[Path(output)] = paths
    protected = {_identity(path) for path in paths} - {None}
    for target_path in filter(None, plan):
        if _identity(target_path) in protected:
            raise InputError(f"{target_path}: is also an input; choose another output")
    return plan


@contextmanager
def open_output(target: Path | None) -> Iterator[TextIO]:
    if target is None:
        yield sys.stdout
    elif target.exists() and not target.is_file():
        # A device or a pipe must be written to, never replaced.
        with target.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open_atomic(target.resolve()) as stream:
            yield stream


def _identity(path: Path) -> tuple[int, int] | None:
    """What two names for one file share, be they links or a redirected standard input."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
