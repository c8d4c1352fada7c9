"""A work: one text as its edition prints it, with the edition's numbers."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

VERSE = "verse"
CAESURA = "    "
SPACE, LINE_BREAK, PARAGRAPH_BREAK = " ", "\n", "\n\n"

_SENTENCE_END = re.compile(r"(?<=[.;?!])(?<![ .][ivxlcIVXLC]\.)\s+|(?<=[.;?!][\"'’”])\s+|\n\n")
_POINTED_NUMERAL = re.compile(r"(?:^|\s)\.[ivxlcdm]+\.\s*$", re.IGNORECASE)


class Unit(NamedTuple):
    """What the edition numbers: a line of verse, a verse of the Bible, or the part of a paragraph on one page."""

    reference: str
    text: str
    ending: str


@dataclass
class Work:
    """`genre` is `VERSE` or a kind of prose. The units of a `divided` work are whole sentences."""

    id: str
    source: str
    title: str
    genre: str
    units: list[Unit]
    divided: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(unit.text + unit.ending for unit in self.units)

    @cached_property
    def starts(self) -> list[int]:
        """Where each unit begins in `text`, and last where the text ends."""
        return [0, *accumulate(len(unit.text + unit.ending) for unit in self.units)]

    def reference_at(self, offset: int) -> str:
        return self.units[bisect_right(self.starts, offset) - 1].reference

    def span(self, first: str, last: str) -> range:
        """The offsets of the units from one reference to another, both included."""
        references = [unit.reference for unit in self.units]
        return range(self.starts[references.index(first)], self.starts[len(references) - references[::-1].index(last)])

    def sentence_spans(self) -> Iterator[range]:
        """The sentences as the source or its punctuation divides them, each with the space after it."""
        ends = self.starts[1:] if self.divided else [match.end() for match in _SENTENCE_END.finditer(self.text)]
        start = 0
        for end in ends:
            if self.divided or not _POINTED_NUMERAL.search(self.text[start:end]):
                yield range(start, end)
                start = end
        if start < len(self.text):
            yield range(start, len(self.text))

    def __getitem__(self, span: range) -> str:
        return self.text[span.start : span.stop]


def tidy(text: str) -> str:
    """The text on one line, in Unicode's composed form."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def slug(title: str) -> str:
    """An id for a title: `The Wife's Lament` gives `wifes-lament`."""
    words = re.findall(r"[a-z0-9]+", title.lower().replace("'", "").replace("æ", "ae"))
    return "-".join(word for word in words if word not in ("the", "a") or word == words[-1])
