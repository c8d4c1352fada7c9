"""Where each word stands: in the file, and by the edition's own numbering."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

from ang_bocere.lang.marks import inner_marks, read_mark
from ang_bocere.lang.references import LINE, PAGE, SECTION, YEAR

_LINE_BREAK = re.compile(r"\r\n?|\n")
_DIGIT = re.compile("[0-9⁰¹²³⁴-⁹]")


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
        if len(self.places) == 1:
            return self.places * len(offsets)
        return [self.places[index - 1] for index in map(bisect_right, [self.offsets] * len(offsets), offsets)]

    def between(self, start: int, end: int) -> "Citations":
        """The citations of `text[start:end]`."""
        kept = slice(bisect_right(self.offsets, start) - 1, bisect_right(self.offsets, end))
        return Citations([max(0, offset - start) for offset in self.offsets[kept]], self.places[kept])

    def with_typed(self, typed: "Citations") -> "Citations":
        """The places that markup gives, with the pages and numbers that are typed in its text.

        A typed number is added to the markup's reference, and holds until that changes.
        """
        if not any(place.page or place.reference for place in typed.places):
            return self
        merged = Citations(sorted({*self.offsets, *typed.offsets}), [])
        outer = last = number = ""
        for offset in merged.offsets:
            place, found = self.at(offset), typed.at(offset)
            number = found.reference if found.reference != last else number if place.reference == outer else ""
            outer, last = place.reference, found.reference
            parts = [outer] if number == outer.rpartition(".")[2] else [outer, number]
            merged.places.append(Place(place.line, place.page or found.page, ".".join(filter(None, parts))))
        return merged


class Mark(NamedTuple):
    """One of the editor's marks in a text. `length` counts the characters that it prints, or is 0 for a word."""

    offset: int
    length: int
    kind: str
    number: str


class Citer:
    """Reads a plain text, whole or in consecutive pieces."""

    def __init__(self) -> None:
        self._place = Place(1)
        # The number that the next line with any words will have, if the edition numbers its lines.
        self._next_verse: int | None = None
        # Whether a number on a line of its own stands after the line that it numbers.
        self._numbers_follow = False

    def read(self, text: str) -> Citations:
        starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        marks: dict[int, list[Mark]] = {}
        for mark in find_marks(text):
            marks.setdefault(bisect_right(starts, mark.offset) - 1, []).append(mark)
        line, page, reference = self._place
        if not marks and self._next_verse is None:
            citations = Citations(starts, [Place(line + index, page, reference) for index in range(len(starts))])
        else:
            citations = self._cite(starts, marks, self._number_lines(text, starts, marks))
        self._place = citations.places[-1]
        return citations

    def _cite(self, starts: list[int], marks: dict[int, list[Mark]], verses: dict[int, int | None]) -> Citations:
        last_numbered = max((index for index, verse in verses.items() if verse is not None), default=-1)
        citations = Citations([], [])
        line, page, reference = self._place
        for index, start in enumerate(starts):
            if index in verses and self._next_verse is not None:
                verse = verses[index] or self._next_verse
                reference, self._next_verse = str(verse) if verse > 0 else "", verse + 1
            for mark in [Mark(start, 0, "", ""), *marks.get(index, ())]:
                if mark.kind == PAGE:
                    page = mark.number
                elif mark.kind in (SECTION, YEAR):
                    reference = mark.number
                    self._next_verse = self._next_verse if index < last_numbered else None
                citations.offsets.append(mark.offset)
                citations.places.append(Place(line + index, page, reference))
        return citations

    def _number_lines(self, text: str, starts: list[int], marks: dict[int, list[Mark]]) -> dict[int, int | None]:
        """The lines that have words, each with its printed number. The first number also starts the count."""
        worded = [
            index
            for index, (start, end) in enumerate(pairwise([*starts, len(text)]))
            if len("".join(text[start:end].split())) > sum(mark.length for mark in marks.get(index, ()))
        ]
        verses: dict[int, int | None] = dict.fromkeys(worded)
        for index, number in ((i, int(m.number)) for i, found in marks.items() for m in found if m.kind == LINE):
            position = bisect_left(worded, index)
            if index not in verses:
                self._numbers_follow |= self._next_verse is None and position == number
                position -= self._numbers_follow
            if self._next_verse is None:
                self._next_verse = number - position
            if 0 <= position < len(worded):
                verses[worded[position]] = number
        return verses


def find_marks(text: str) -> list[Mark]:
    """The editor's marks, in order."""
    if not _DIGIT.search(text):
        return []
    # The tokenizer needs spaCy, which reading CoNLL-U should not wait for.
    from ang_bocere.lang.tokenizer import lay_out

    words, spaces, layout = lay_out(text)
    offsets = list(accumulate(map(add, map(len, words), spaces), initial=0))
    marks = [
        Mark(offsets[index], len(words[index].replace(" ", "")), kind, read_mark(words[index]))
        for index, kind in layout.references.items()
    ]
    marks += [Mark(offsets[index], 0, YEAR, words[index]) for index in layout.years]
    for index in layout.interrupted:
        marks += [
            Mark(offsets[index] + at, len(number), kind, number) for at, kind, number in inner_marks(words[index])
        ]
    return sorted(marks)
