"""Where each word stands: in the file, and by the edition's own numbering."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from ang_bocere.lang.layout import Layout
from ang_bocere.lang.references import LINE, PAGE, SECTION
from ang_bocere.lang.tokenizer import split

_LINE_BREAK = re.compile(r"\r\n?|\n")
_DIGIT = re.compile("[0-9]")
_NUMBER = re.compile(r"[0-9](?:[0-9a-z.:]*[0-9a-z])?")


class Place(NamedTuple):
    """`line` is the line of the file. `page` and `reference` are the edition's, where it has them."""

    line: int
    page: str = ""
    reference: str = ""


class Citations(NamedTuple):
    """The place that holds from each offset of a text to the next. The first offset is 0."""

    offsets: list[int]
    places: list[Place]

    def at(self, offset: int) -> Place:
        return self.places[bisect_right(self.offsets, offset) - 1]

    def at_each(self, offsets: list[int]) -> list[Place]:
        return [self.places[index - 1] for index in map(bisect_right, [self.offsets] * len(offsets), offsets)]

    def between(self, start: int, end: int) -> "Citations":
        """The citations of `text[start:end]`."""
        kept = slice(bisect_right(self.offsets, start) - 1, bisect_right(self.offsets, end))
        return Citations([max(0, offset - start) for offset in self.offsets[kept]], self.places[kept])


def read_mark(mark: str) -> str:
    """The number in a mark: `12r` of `[f. 12r]`, and `1` of `¹`."""
    number = _NUMBER.search(unicodedata.normalize("NFKC", mark).replace(" ", ""))
    return number[0] if number else ""


class Citer:
    """Reads a plain text, whole or in consecutive pieces."""

    def __init__(self) -> None:
        self._place = Place(1)
        # The number that the next line with any text will have, if the edition numbers its lines.
        self._next_verse: int | None = None

    def read(self, text: str) -> Citations:
        starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        has_text = [bool(text[a:b].strip()) for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
        marks: dict[int, list[tuple[int, str, str]]] = {}
        for mark in _find_marks(text):
            marks.setdefault(bisect_right(starts, mark[0]) - 1, []).append(mark)
        verses = {line: int(value) for line, found in marks.items() for _, kind, value in found if kind == LINE}
        if verses and self._next_verse is None:
            first = min(verses)
            self._next_verse = verses[first] - sum(has_text[:first])

        last_verse = max(verses, default=-1)
        citations = Citations([], [])
        line, page, reference = self._place
        for index, start in enumerate(starts):
            if has_text[index] and self._next_verse is not None:
                verse = verses.get(index, self._next_verse)
                reference, self._next_verse = str(verse) if verse > 0 else "", verse + 1
            for offset, kind, value in [(start, "", ""), *marks.get(index, ())]:
                if kind == PAGE:
                    page = value
                elif kind == SECTION:
                    reference = value
                    self._next_verse = self._next_verse if index < last_verse else None
                citations.offsets.append(offset)
                citations.places.append(Place(line + index, page, reference))
        self._place = citations.places[-1]
        return citations


def _find_marks(text: str) -> list[tuple[int, str, str]]:
    """The offset, kind and number of each of the editor's marks."""
    if not _DIGIT.search(text):
        return []
    words, spaces = split(text)
    offsets = [0, *accumulate(len(word) + space for word, space in zip(words, spaces, strict=True))]
    references = Layout(words, spaces).references
    return [(offsets[index], references[index], read_mark(words[index])) for index in sorted(references)]
