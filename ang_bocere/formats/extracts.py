"""The text that a reader draws from markup, with its places and the breaks that the markup makes certain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ang_bocere.formats.citations import Citations, Place

SPACE, CAESURA, NEWLINE, PARAGRAPH = " ", "    ", "\n", "\n\n"
_WIDTHS = {space: width for width, space in enumerate(["", SPACE, CAESURA, NEWLINE, PARAGRAPH])}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Markup's own white space is these four characters, so a no-break space is text.
_WORD = re.compile(r"[^ \t\r\n]++")
_PHRASE = re.compile(r"[^ \t\r\n]++(?: [^ \t\r\n]++)*+")


class Extract(NamedTuple):
    """A sentence starts at each of the offsets in `starts`. If `is_segmented`, none starts anywhere else."""

    text: str
    citations: Citations
    starts: list[int]
    is_segmented: bool = False


class ExtractBuilder:
    """A reader sets `line`, `page` and `reference`, and then writes the text that they hold for."""

    def __init__(self) -> None:
        self.line = 1
        self.page = ""
        self.reference = ""
        self.length = 0
        self._pieces: list[str] = []
        self._citations = Citations([0], [Place(1)])
        self._starts: list[int] = []
        # White space waits until the next text, so that later markup can widen or cancel it.
        self._separator = ""
        self._is_joining = False
        self._is_start = False
        self._last_note = ""

    def finish(self, *, is_segmented: bool = False) -> Extract:
        return Extract("".join(self._pieces), self._citations, self._starts, is_segmented)

    def separate(self, separator: str) -> None:
        if _WIDTHS[separator] > _WIDTHS[self._separator] and (not self._is_joining or separator == PARAGRAPH):
            self._separator = separator

    def end_sentence(self) -> None:
        self._separator, self._is_start = PARAGRAPH, True

    def join(self) -> None:
        """Make the next text carry on the last word, whatever white space stands between them."""
        self._separator, self._is_joining, self._is_start = "", True, False

    def write(self, text: str) -> int:
        """Add text as it is, and return its offset."""
        if self._separator and self._pieces:
            self._pieces.append(self._separator)
            self.length += len(self._separator)
        offset = self.length
        if (self.line, self.page, self.reference) != self._citations.places[-1]:
            self._citations.offsets.append(offset)
            self._citations.places.append(Place(self.line, self.page, self.reference))
        if self._is_start and offset:
            self._starts.append(offset)
        self._pieces.append(text)
        self.length += len(text)
        self._separator, self._is_joining, self._is_start = "", False, False
        return offset

    def phrases(self, text: str, space: str = SPACE) -> Iterator[tuple[int, int]]:
        """The spans of a text node to write. Between them this counts lines and sets `space`."""
        end = 0
        # Most nodes of a tokenised edition are one word or one space, which need no pattern.
        if text.isalpha():
            yield 0, len(text)
            return
        for match in () if text == SPACE else (_PHRASE if space else _WORD).finditer(text):
            self._pass_over(text[end : match.start()], space)
            yield match.span()
            end = match.end()
        self._pass_over(text[end:], space)

    def write_node(self, text: str) -> None:
        """Add a text node, whose white space only parts its words."""
        for start, end in self.phrases(text):
            self.write(text[start:end])

    def _pass_over(self, white_space: str, space: str) -> None:
        if white_space:
            self.line += white_space.count("\n")
            self.separate(space)

    def read_raised(self, text: str, following: str) -> str:
        """How to write raised text. Figures stay raised, as marks. A letter that marks a note gives `""`.

        Scribes raise letters too, so one marks a note only if it ends a word and is next in the series a, b, c.
        """
        is_next = text == "a" or (len(text) == 1 and chr(ord(text) - 1) == self._last_note)
        if is_next and not following[:1].isalpha():
            self._last_note = text
            return ""
        return text.translate(_SUPERSCRIPTS)


def as_label(value: str | None) -> str:
    """An attribute as a MISC value."""
    return "_".join((value or "").replace("|", " ").split())
