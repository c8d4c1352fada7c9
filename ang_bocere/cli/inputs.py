"""What the subcommands share: finding the input files, loading the model, and saying what went wrong."""

import sys
from collections.abc import Iterator
from pathlib import Path

from ang_bocere.formats.passages import SUFFIXES


def say(message: object) -> None:
    print(f"bocere: {message}", file=sys.stderr)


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
