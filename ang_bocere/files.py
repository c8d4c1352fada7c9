"""Bytes in and out: the size limit, decoding and atomic writing."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

import regex
from charset_normalizer import from_bytes

from ang_bocere.errors import InputError, warn

STDIN = Path("-")
MAX_BYTES = 512 * 2**20
MAX_CHARACTERS = 64_000_000
# Unicode's own limit for text that is safe to normalise.
MAX_MARKS = 30
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Those of a file with zero bytes, with a byte order mark or without.
WIDE_ENCODINGS = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
# Thorn, eth, ash, marked vowels, quotation marks and the Tironian sign in UTF-8, read as Windows-1252.
_MISREAD = re.compile("Ã[¾ž°¦†\x90¡©³º]|Ä[\x81“«]|Å[\x8d«]|Ç£|â€[œ™˜“”]|â\x81Š|ï»¿")
# What the letters and quotation marks of Mac Roman, Mac Icelandic and DOS become when read as Windows-1252.
_GARBLED = re.compile(
    r"""[¾®](?:(?=[a-z]{2})|(?<=[a-z]¾))    # ash
    | [‡ˆ‰Šƒ„Ž™›‘ÕÝÐ](?<=[a-z].)(?=[a-z])  # accents, eth and the apostrophe inside a word
    | ß(?<![a-zäöü]ß)[a-z]                 # thorn
    | Ò[^Ó\n]{1,200}Ó                      # quotation marks
    """,
    re.VERBOSE,
)
_PILE_OF_MARKS = regex.compile(rf"\p{{M}}{{{MAX_MARKS + 1}}}")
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


def check_characters(count: int, source: str) -> None:
    if count > MAX_CHARACTERS:
        raise InputError(f"{source}: holds more than the limit of {MAX_CHARACTERS:,} characters; split it into parts")


def decode(data: bytes, source: str) -> str:
    # The library's own ranking takes Old English letters for noise, so the first encoding that fits wins.
    is_wide = b"\0" in data
    matches = from_bytes(data, cp_isolation=WIDE_ENCODINGS if is_wide else ENCODINGS, threshold=100)
    fits = [match for match in matches if not is_wide or _is_wide_text(str(match))]
    match = min(fits, key=lambda match: (ENCODINGS + WIDE_ENCODINGS).index(match.encoding), default=None)
    if match is None:
        raise InputError(f"{source}: its encoding is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text")
    text = str(match)
    if match.encoding == "cp1252":
        _refuse_garbled(data, text, source)
    return text


def _is_wide_text(text: str) -> bool:
    """Any bytes can be read as UTF-16, but only text in the right byte order has spaces or ASCII letters."""
    return "\0" not in text and 10 * len(text[:1000].encode("ascii", "ignore")) > len(text[:1000])


def _refuse_garbled(data: bytes, text: str, source: str) -> None:
    """Nearly any bytes can be read as Windows-1252, so only the letters that result show whether they are."""
    if _MISREAD.search(text):
        stray = data.decode(errors="replace")
        line = _line_at(stray, stray.index("\ufffd"))
        raise InputError(f"{source}:{line}: mixes encodings: this line is not UTF-8, as others are; type it again")
    if garbled := _GARBLED.search(text):
        raise InputError(
            f"{source}:{_line_at(text, garbled.start())}: its encoding is not UTF-8, UTF-16 or Windows-1252, "
            "but may be an older one of the Mac or DOS; save it as UTF-8 text"
        )


def check_letters(text: str, source: str, line_at: Callable[[int], int] | None = None) -> None:
    """Refuse a text whose accents are past the limit, and warn of letters that were spoilt before it was saved."""
    line_at = line_at or partial(_line_at, text)
    if text.isascii():
        return
    if pile := _PILE_OF_MARKS.search(text):
        problem = f"a letter has more than the limit of {MAX_MARKS} combining marks; remove them"
        raise InputError(f"{source}:{line_at(pile.start())}: {problem}")
    if misread := _MISREAD.search(text):
        cause = "it seems to be UTF-8 that was read as Windows-1252 and saved again"
        warn(f"{source}: line {line_at(misread.start())}: this does not look like Old English: {cause}")
    if (lost := text.find("\ufffd")) >= 0:
        count = text.count("\ufffd")
        warn(f"{source}: line {line_at(lost)}: U+FFFD stands for a letter that an encoding lost ({count:,} in all)")


def _line_at(text: str, offset: int) -> int:
    return max(text.count("\n", 0, offset), text.count("\r", 0, offset)) + 1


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
