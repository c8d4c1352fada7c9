"""Read the layout of a printed page: paragraphs, headings and the editor's numbers."""

from collections.abc import Iterator
from itertools import pairwise

from ang_bocere.lang.blanks import count_line_breaks, is_blank
from ang_bocere.lang.lex_attrs import ROMAN_NUMERAL
from ang_bocere.lang.patterns import NOTE_MARK, NUMBER_MARK, PAGE_MARK, SPELLING, compile_pattern
from ang_bocere.lang.references import LINE, NOTE, PAGE, SECTION
from ang_bocere.lang.spelling import is_punctuation

MAX_HEADING_TOKENS = 12
_PAGE_MARK = compile_pattern(PAGE_MARK)
_NOTE_MARK = compile_pattern(NOTE_MARK)
_NUMBER_MARK = compile_pattern(NUMBER_MARK.removesuffix(r"(?=\s)"))
_STOPS = frozenset('.;:?"')


class Layout:
    """The layout of a list of tokens. `references` maps the index of each mark to its kind."""

    def __init__(self, words: list[str], spaces: list[bool]) -> None:
        self._words = words
        self._spaces = spaces
        # The indices of the visible tokens of each line, and the lines that open a paragraph.
        self._lines: list[list[int]] = [[]]
        self._paragraphs: set[int] = set()
        self.references: dict[int, str] = {}
        numbers = self._read_lines()
        self._read_numbers(numbers)

    def sentence_starts(self) -> dict[int, bool]:
        """What the layout decides. A heading is a sentence. One starts at each paragraph, and where a
        line break or a section number stands between a full stop and a capital.
        """
        starts = dict.fromkeys(self._section_starts(), True)
        previous: list[int] = []
        previous_opens = True
        pending = None
        for number, line in enumerate(self._lines):
            if line and pending is None and number in self._paragraphs:
                pending = line[0]
            words = [index for index in line if index not in self.references] if self.references else line
            if not words:
                continue
            if previous_opens and self._is_heading(previous, None if pending else words):
                starts |= dict.fromkeys(previous[1:], False)
                pending = pending or line[0]
            elif previous and self._divides(previous[-1], words[0]):
                pending = pending or line[0]
            if pending is not None and previous:
                starts[pending] = True
            previous_opens = pending is not None or not previous or self._stops(previous[-1])
            previous, pending = words, None
        if previous_opens and self._is_heading(previous, None):
            starts |= dict.fromkeys(previous[1:], False)
        return starts

    def _section_starts(self) -> Iterator[int]:
        """The section numbers between a full stop and a capital, on one line."""
        for line in self._lines if SECTION in self.references.values() else ():
            previous = None
            for index, following in pairwise(line):
                if index not in self.references:
                    previous = index
                elif self.references[index] == SECTION and previous is not None:
                    if self._divides(previous, following):
                        yield index
                    previous = None

    def _read_lines(self) -> list[tuple[int, int]]:
        """Fill `_lines`, note the marks that show their kind, and return each number with its line."""
        numbers = []
        line = self._lines[0]
        for index, word in enumerate(self._words):
            if word.isalpha() or word in ".,;":
                line.append(index)
            elif is_blank(word):
                breaks = count_line_breaks(word) + 2 * word.count("\u2029")
                if breaks and line:
                    line = []
                    self._lines.append(line)
                if breaks > 1:
                    self._paragraphs.add(len(self._lines) - 1)
            else:
                line.append(index)
                if count_line_breaks(word):
                    line = [index]
                    self._lines.append(line)
                elif word.isascii() and word.isdecimal() and len(word) < 6:
                    numbers.append((index, len(self._lines) - 1))
                elif _PAGE_MARK.fullmatch(word):
                    self.references[index] = PAGE
                elif _NOTE_MARK.fullmatch(word) or (_NUMBER_MARK.fullmatch(word) and self._is_joined(index)):
                    self.references[index] = NOTE
                elif _NUMBER_MARK.fullmatch(word):
                    self.references[index] = SECTION
        return numbers

    def _read_numbers(self, numbers: list[tuple[int, int]]) -> None:
        """Old English has no Arabic numerals, so most are the editor's. Years and signs are not."""
        found = [(i, line, kind) for i, line in numbers if (kind := self._kind_of_number(i, line))]
        values = [int(self._words[index]) for index, _, _ in found]
        last_kept = None
        for position, (index, line, kind) in enumerate(found):
            value = values[position]
            neighbours = [p for p in (last_kept, position + 1) if p is not None and p < len(found)]
            counts_lines = any(
                values[p] - value == found[p][1] - line != 0 and self._is_in_margin(*found[p][:2]) for p in neighbours
            )
            in_series = any(values[p] - value == (1 if p > position else -1) for p in neighbours)
            is_sign = SPELLING.read_sign(self._words[index]) != self._words[index]
            if is_sign and not counts_lines and not in_series:
                continue
            self.references[index] = LINE if counts_lines and self._is_in_margin(index, line) else kind
            last_kept = position

    def _kind_of_number(self, index: int, line_number: int) -> str | None:
        line = self._lines[line_number]
        is_last = index == line[-1]
        if not is_last and SPELLING.follows_numeral(self._words[index + 1]):
            return None
        if index == line[0] or self.references.get(index - 1) == PAGE:
            return SECTION if len(self._words) > 1 else None
        if self._is_joined(index):
            return NOTE if is_last or self._spaces[index] else None
        if is_last and (is_blank(self._words[index - 1]) or is_punctuation(self._words[index - 1])):
            return LINE
        if is_last:
            return LINE if int(self._words[index]) % 5 == 0 else None
        previous = index - 1
        while previous > line[0] and (previous in self.references or is_blank(self._words[previous])):
            previous -= 1
        return SECTION if self._stops(previous) or self._words[index + 1][0].isupper() else None

    def _is_in_margin(self, index: int, line_number: int) -> bool:
        return index in (self._lines[line_number][0], self._lines[line_number][-1])

    def _is_joined(self, index: int) -> bool:
        """Whether a token is printed onto the one before it."""
        return index > 0 and not self._spaces[index - 1] and not is_blank(self._words[index - 1])

    def _stops(self, index: int) -> bool:
        return SPELLING.plain(self._words[index]) in _STOPS

    def _divides(self, last: int, first: int) -> bool:
        """Whether a full stop after a whole word, not a numeral or an abbreviation, meets a capital."""
        if self._words[last] not in ".?!" or last == 0 or not SPELLING.plain(self._words[first])[0].isupper():
            return False
        word = SPELLING.fold(self._words[last - 1])
        return word.isalpha() and not ROMAN_NUMERAL.fullmatch(word) and "_" in SPELLING.skeleton(word)

    def _is_heading(self, line: list[int], following: list[int] | None) -> bool:
        """A short line in capitals is a heading, unless it opens a sentence that runs on."""
        if not 0 < len(line) <= MAX_HEADING_TOKENS:
            return False
        words = [SPELLING.plain(self._words[index]) for index in line]
        if not "".join(words).isupper():
            return False
        if not following or all(ROMAN_NUMERAL.fullmatch(word.lower()) for word in words if word.isalpha()):
            return True
        after = "".join(SPELLING.plain(self._words[index]) for index in following[:MAX_HEADING_TOKENS])
        return not after.isupper() and not after[0].islower()
