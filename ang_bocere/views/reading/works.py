"""A text as its edition has it: a work of lines, which hold the words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.ud.universal import PUNCT

Kind = Literal["heading", "verse", "prose"]
# What the references count: the edition's own numbers or, where it has none, its verse lines or its sentences.
Numbering = Literal["edition", "lines", "sentences"]


@dataclass(slots=True, eq=False)
class Occurrence:
    """A word in its place. `sentence_index` and `position` count from 0 through all the works, and `number` is its ID.

    A token of several words is `printed` whole at the first of them.
    """

    sentence: Sentence
    sentence_index: int
    number: int
    position: int
    printed: str
    space: str
    reference: str
    page: str

    @property
    def word(self) -> Word:
        return self.sentence.words[self.number - 1]

    @property
    def ends_sentence(self) -> bool:
        return self.number == len(self.sentence.words)


Run = list[Occurrence]


@dataclass(slots=True)
class Line:
    """A heading, a verse or a stretch of prose. A verse with a caesura has two `halves`, and any other line one."""

    kind: Kind
    halves: list[Run]
    opens_paragraph: bool = False

    @property
    def words(self) -> Run:
        return list(chain.from_iterable(self.halves))

    @property
    def is_foreign(self) -> bool:
        """Whether this is a line of a translation. A Latin verse in a poem has a caesura, and counts as a line."""
        words = [occurrence.word for occurrence in self.words if occurrence.word.upos != PUNCT]
        return len(self.halves) == 1 and bool(words) and all(word.is_foreign for word in words)


@dataclass(slots=True)
class Work:
    title: str
    numbering: Numbering = "edition"
    lines: list[Line] = field(default_factory=list)

    def __iter__(self) -> Iterator[Occurrence]:
        return (word for line in self.lines for word in line.words)

    @property
    def prints_title(self) -> bool:
        """Whether the text opens with its own title."""
        first = self.lines[0]
        printed = "".join(word.printed for word in first.words)
        return first.kind == "heading" and printed.lower() == self.title.lower().replace(" ", "")

    def excerpt(self, sentences: range) -> "Work":
        """The words of these sentences alone, laid out and numbered as they are in the whole."""
        lines = []
        for line in self.lines:
            halves = [[word for word in half if word.sentence_index in sentences] for half in line.halves]
            if any(halves):
                lines.append(Line(line.kind, halves, line.opens_paragraph))
        return Work(self.title, self.numbering, lines)
