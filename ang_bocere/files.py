"""Bytes in and out: the size limit, decoding and atomic writing."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from ang_bocere.errors import InputError

STDIN = Path("-")
MAX_BYTES = 512 * 2**20
MAX_CHARACTERS = 64_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)|([^\r\n]+)")


def read_bytes(path: Path) -> bytes:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
            check_size(len(data), "standard input")
            return data
        check_size(path.stat().st_size, str(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def check_size(size: int, source: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(f"{source}: holds more than the limit of {limit // 2**20} MB; split it into parts")


def decode(data: bytes, source: str) -> str:
    # The library's own ranking takes Old English letters for noise, so the first encoding that fits wins.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{source}: is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def split_lines(text: str) -> Iterator[str]:
    """Split lazily, and only where an editor would: `str.splitlines` also splits at form feeds."""
    return (match[1] or match[2] or "" for match in _LINE.finditer(text))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def open_atomic(path: Path) -> Iterator[TextIO]:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as stream:
        yield stream
