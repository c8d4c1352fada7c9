"""Read any input as passages: pieces that can be analysed apart, so that memory stays flat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ang_bocere.errors import InputError
from ang_bocere.files import MAX_CHARACTERS, decode
from ang_bocere.formats.citations import Citations, Citer

SUFFIXES = {".txt": "text", ".conllu": "conllu", ".conll": "conllu", ".xml": "tei", ".tei": "tei", ".docx": "word"}
PASSAGE_CHARACTERS = 50_000

# Where to cut, from best to worst: after a paragraph, a line that ends in a stop, any line, a stop, a word.
_TEXT_CUTS = [re.compile(cut) for cut in (r"\n[^\S\n]*+\n", r"[.?!] ?\n", r"[^-¬\u00ad\s] ?\n", r"\w{4}[.?!] ", " ")]
_CONLLU_CUT = re.compile(r"^[0-9].*+\n[^\S\n]*+\n", re.MULTILINE)
_CONLLU_START = re.compile(
    r'\s*+(?:"?#.*+\s*+)*+1(?:-[0-9]+)?(?:\t[^\t\n]*+){9}|\s*+# ?(?:sent_id|newdoc|global\.columns)'
)
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE TEI|TEI)\b")
_UNREADABLE = {b"%PDF": "a PDF", b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "an old Word file"}


@dataclass
class Text:
    source: str
    text: str
    citations: Citations


@dataclass
class Rows:
    """Whole sentences of CoNLL-U."""

    source: str
    text: str
    first_line: int


Passage = Text | Rows


def read_passages(data: bytes, source: str, input_format: str | None = None) -> tuple[int, Iterator[Passage]]:
    """The length of the text, and its passages. The format comes from the suffix or else the content."""
    for magic, kind in _UNREADABLE.items():
        if data.startswith(magic):
            raise InputError(f"{source}: is {kind}, which bocere cannot read; save it as .docx or as plain text")
    kind = input_format or SUFFIXES.get(source[source.rfind(".") :].lower(), "text")
    may_sniff = kind == "text" and not input_format
    if not data.strip():
        return 0, iter(())
    if kind == "word" or (may_sniff and data.startswith(b"PK\x03\x04")):
        from ang_bocere.formats.word import read_word

        text, paragraphs = read_word(data, source)
        return _checked_length(text, source), _number_lines(text_passages(text, source), paragraphs)
    text = "" if kind == "tei" else decode(data, source).replace("\r\n", "\n").replace("\r", "\n")
    if kind == "tei" or (may_sniff and _XML_START.match(text)):
        from ang_bocere.formats.tei import read_tei

        text, citations = read_tei(data, source)
        return _checked_length(text, source), (Text(source, text[a:b], citations.between(a, b)) for a, b in _cut(text))
    if kind == "conllu" or (may_sniff and _CONLLU_START.match(text)):
        return len(text), _row_passages(text, source)
    return _checked_length(text, source), text_passages(text, source)


def text_passages(text: str, source: str) -> Iterator[Text]:
    citer = Citer()
    for start, end in _cut(text):
        yield Text(source, text[start:end], citer.read(text[start:end]))


def _checked_length(text: str, source: str) -> int:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source}: holds more than the limit of {MAX_CHARACTERS:,} characters; split it into parts")
    return len(text)


def _cut(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        earliest, latest = start + PASSAGE_CHARACTERS, start + 2 * PASSAGE_CHARACTERS
        cuts = (pattern.search(text, earliest, latest) for pattern in _TEXT_CUTS[: 1 if latest >= len(text) else None])
        cut = next(filter(None, cuts), None) or (latest < len(text) and _TEXT_CUTS[-1].search(text, latest))
        end = cut.end() if cut else len(text)
        yield start, end
        start = end


def _number_lines(passages: Iterator[Text], numbers: list[int]) -> Iterator[Text]:
    for passage in passages:
        places = passage.citations.places
        places[:] = [place._replace(line=numbers[place.line - 1]) for place in places]
        yield passage


def _row_passages(text: str, source: str) -> Iterator[Rows]:
    start, line = 0, 1
    while start < len(text):
        cut = _CONLLU_CUT.search(text, start + 8 * PASSAGE_CHARACTERS)
        end = cut.end() if cut else len(text)
        yield Rows(source, text[start:end], line)
        line += text.count("\n", start, end)
        start = end
