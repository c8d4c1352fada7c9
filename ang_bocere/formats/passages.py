"""Read any input as passages: pieces that can be analysed apart, so that memory stays flat."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ang_bocere.files import check_characters, check_letters, decode
from ang_bocere.formats.citations import Citations, Citer
from ang_bocere.formats.extracts import Extract
from ang_bocere.formats.kinds import ZIP, kind_by_content, kind_by_suffix, refuse_unreadable

PASSAGE_CHARACTERS = 50_000

# Where to cut, from best to worst: after a paragraph that ends in a stop, any paragraph, a line that ends in a stop,
# any line, a stop, a word. A line that ends in a hyphen may end in the middle of a word.
_TEXT_CUTS = [
    re.compile(r"[.?!] ?\n[^\S\n]*+\n"),
    re.compile(r"[^-‐‑¬\u00ad\s][^\S\n]*+\n[^\S\n]*+\n"),
    re.compile(r"[.?!] ?\n"),
    re.compile(r"[^-‐‑¬\u00ad\s0-9] ?\n"),
    re.compile(r"\w{4}[.?!] "),
    re.compile(" "),
]
_CONLLU_CUT = re.compile(r"^[0-9].*+\n[^\S\n]*+\n", re.MULTILINE)


@dataclass
class Text:
    """`offset` is where the passage starts in the file's text. The last two fields are those of an `Extract`."""

    source: str
    text: str
    citations: Citations
    offset: int = 0
    starts: Sequence[int] = ()
    is_segmented: bool = False


@dataclass
class Rows:
    """Whole sentences of CoNLL-U."""

    source: str
    text: str
    first_line: int


Passage = Text | Rows


def read_passages(data: bytes, source: str, input_format: str | None = None) -> tuple[int, Iterator[Passage]]:
    """The length of the text, and its passages. The format comes from the suffix or else the content."""
    refuse_unreadable(data, source)
    if not data.strip():
        return 0, iter(())
    kind, text = input_format or kind_by_suffix(source), ""
    if not input_format and data.startswith(ZIP):
        kind = "word"
    if kind not in ("word", "tei"):
        text = decode(data, source).replace("\r\n", "\n").replace("\r", "\n")
        kind = kind_by_content(text) if kind == "text" and not input_format else kind
    if kind == "conllu":
        check_letters(text, source)
        return len(text), _row_passages(text, source)
    if kind == "text":
        check_characters(len(text), source)
        check_letters(text, source)
        return len(text), text_passages(text, source)
    # The readers of markup need lxml, which plain text should not wait for.
    from ang_bocere.formats.readers import read_markup

    extract = read_markup(kind, data, text, source)
    return len(extract.text), extract_passages(extract, source)


def text_passages(text: str, source: str) -> Iterator[Text]:
    citer = Citer()
    for start, end in _cut(text):
        yield Text(source, text[start:end], citer.read(text[start:end]), start)


def extract_passages(extract: Extract, source: str) -> Iterator[Text]:
    """The passages of a text that was drawn from markup. Numbers that are typed in the text are cited too."""
    check_characters(len(extract.text), source)
    check_letters(extract.text, source, lambda offset: extract.citations.at(offset).line)
    return _cited_passages(extract, source)


def _cited_passages(extract: Extract, source: str) -> Iterator[Text]:
    for typed in text_passages(extract.text, source):
        start, end = typed.offset, typed.offset + len(typed.text)
        citations = extract.citations.between(start, end).with_typed(typed.citations)
        starts = extract.starts[bisect_left(extract.starts, start) : bisect_left(extract.starts, end)]
        yield Text(source, typed.text, citations, start, [offset - start for offset in starts], extract.is_segmented)


def _cut(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        earliest, latest = start + PASSAGE_CHARACTERS, start + 2 * PASSAGE_CHARACTERS
        cuts = (pattern.search(text, earliest, latest) for pattern in _TEXT_CUTS[: 2 if latest >= len(text) else None])
        cut = next(filter(None, cuts), None) or (latest < len(text) and _TEXT_CUTS[-1].search(text, latest))
        end = cut.end() if cut else len(text)
        yield start, end
        start = end


def _row_passages(text: str, source: str) -> Iterator[Rows]:
    start, line = 0, 1
    while start < len(text):
        cut = _CONLLU_CUT.search(text, start + 8 * PASSAGE_CHARACTERS)
        end = cut.end() if cut else len(text)
        yield Rows(source, text[start:end], line)
        line += text.count("\n", start, end)
        start = end
