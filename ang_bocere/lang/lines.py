"""Tokens as the lines and paragraphs in which they are printed."""

import re

from ang_bocere.lang.blanks import count_line_breaks, is_blank
from ang_bocere.lang.marks import EMPTY_LINE
from ang_bocere.lang.patterns import SPELLING

_STOPS = frozenset('.;:?"')
_EMPTY_LINE = re.compile(EMPTY_LINE)


class Lines:
    def __init__(self, words: list[str], spaces: list[bool]) -> None:
        self.words = words
        self.spaces = spaces
        # The indices of the visible tokens of each line. A broken word is in both of its lines.
        self.lines: list[list[int]] = [[]]
        # The lines that follow an empty one, each with the number of line breaks before it.
        self.gaps: dict[int, int] = {}
        # The tokens that are neither plain words nor common marks, each with its line.
        self.unusual: list[tuple[int, int]] = []

        line = self.lines[0]
        for index, word in enumerate(words):
            if word.isalpha() or word in ".,;":
                line.append(index)
            elif word == "\n" or is_blank(word):
                breaks = count_line_breaks(word) + 3 * word.count("\u2029")
                if breaks and line:
                    self.lines.append(line := [])
                if breaks > 1:
                    self.gaps[len(self.lines) - 1] = breaks
            else:
                line.append(index)
                self.unusual.append((index, len(self.lines) - 1))
                if count_line_breaks(word):
                    self.lines.append(line := [index])
                    if _EMPTY_LINE.search(word):
                        self.gaps[len(self.lines) - 1] = count_line_breaks(word)

    def is_stop(self, index: int) -> bool:
        return SPELLING.plain(self.words[index]) in _STOPS

    def is_capitalised(self, index: int) -> bool:
        return SPELLING.plain(self.words[index])[0].isupper()

    def is_joined(self, index: int) -> bool:
        """Whether a token is printed onto the one before it."""
        if not 0 < index < len(self.words) or self.spaces[index - 1]:
            return False
        return not is_blank(self.words[index - 1]) and not is_blank(self.words[index])

    def has_gap_before(self, index: int) -> bool:
        """Whether more than one space, or a tab, stands before a token."""
        before = self.words[index - 1]
        return is_blank(before) and (self.spaces[index - 2] or len(before) > 1 or before in "\t\u2003")
