"""Read the layout of a printed page: paragraphs, headings and the editor's numbers."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ang_bocere.lang.figures import find_figures
from ang_bocere.lang.lex_attrs import ROMAN_NUMERAL
from ang_bocere.lang.lines import Lines
from ang_bocere.lang.marks import NOTE_MARK, NUMBER_MARK, PAGE_MARK, unbreak
from ang_bocere.lang.numbering import read_numbering
from ang_bocere.lang.patterns import SPELLING, compile_pattern
from ang_bocere.lang.references import NOTE, PAGE, SECTION, YEAR

MAX_HEADING_TOKENS = 12
# A longer line is a paragraph, and no line of a double-spaced text.
MAX_PRINTED_LINE_TOKENS = 24
_PAGE_MARK = compile_pattern(PAGE_MARK)
_NOTE_MARK = compile_pattern(NOTE_MARK)
_NUMBER_MARK = compile_pattern(NUMBER_MARK.removesuffix(r"(?=\s)"))
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:\.[0-9]{3})*\.[0-9]00")


class Layout:
    """The layout of a list of tokens.

    `references` maps the index of each of the editor's marks to its kind. `years` are words that are references too,
    and `interrupted` those that a line break or a mark divides.
    """

    def __init__(self, words: list[str], spaces: list[bool]) -> None:
        self._page = Lines(words, spaces)
        self._words = words
        self.references = {index: kind for index, _ in self._page.unusual if (kind := self._kind_of_mark(index))}
        self.years: list[int] = []
        self.interrupted = [index for index, _ in self._page.unusual if unbreak(words[index]) != words[index]]
        if len(words) > 1:
            for index, kind in read_numbering(list(find_figures(self._page, self.references))).items():
                if kind == YEAR:
                    self.years.append(index)
                elif words[index].isdecimal():
                    self.references[index] = kind

    def sentence_starts(self) -> dict[int, bool]:
        """What the layout decides. A heading is a sentence. One starts at each paragraph, and where a
        line break or a section number stands between a full stop and a capital.
        """
        starts = dict.fromkeys(self._section_starts(), True)
        lines = self._page.lines
        shown = [[i for i in line if i not in self.references] for line in lines] if self.references else lines
        paragraphs = self._page.gaps.keys() - self._double_spaced(shown)
        previous: list[int] = []
        previous_opens = True
        pending = None
        for number, (line, words) in enumerate(zip(lines, shown, strict=True)):
            # A line that opens with the rest of a broken word opens no paragraph.
            if line and pending is None and number in paragraphs and line[0] not in previous[-1:]:
                pending = line[0]
            if not words:
                continue
            if previous_opens and self._is_heading(previous, None if pending else words):
                starts |= dict.fromkeys(previous[1:], False)
                pending = pending or line[0]
            elif previous and self._divides(previous[-1], words[0]):
                pending = pending or line[0]
            if pending is not None and previous:
                starts[pending] = True
            previous_opens = pending is not None or not previous or self._page.is_stop(previous[-1])
            previous, pending = words, None
        if previous_opens and self._is_heading(previous, None):
            starts |= dict.fromkeys(previous[1:], False)
        return starts

    def _kind_of_mark(self, index: int) -> str | None:
        """The kind of a mark that shows it by its own shape."""
        word, page = self._words[index], self._page
        if word[0].isalpha():
            return None
        if _PAGE_MARK.fullmatch(word):
            return PAGE
        if _NOTE_MARK.fullmatch(word):
            opens_word = not page.is_joined(index) and page.is_joined(index + 1) and self._words[index + 1][0].isalpha()
            return SECTION if opens_word else NOTE
        if _NUMBER_MARK.fullmatch(word) and not _THOUSANDS.fullmatch(word):
            return NOTE if page.is_joined(index) else SECTION
        return None

    def _double_spaced(self, shown: list[list[int]]) -> set[int]:
        """The lines before which an empty line is only spacing, as the sentences that run on across it show."""
        gaps = self._page.gaps

        def stands_alone(number: int) -> bool:
            is_last = number + 1 == len(shown) or not self._page.lines[number + 1]
            opens, closes = number == 0 or number in gaps, is_last or number + 1 in gaps
            return opens and closes and len(shown[number]) <= MAX_PRINTED_LINE_TOKENS

        found: set[int] = set()
        for is_alone, group in groupby(range(len(shown)), stands_alone) if gaps else ():
            numbers = list(group)
            if is_alone and self._runs_on([shown[number] for number in numbers if shown[number]]):
                spacing = min(gaps[number] for number in numbers[1:])
                found.update(number for number in numbers[1:] if gaps[number] == spacing)
        return found

    def _runs_on(self, lines: list[list[int]]) -> bool:
        """Whether short paragraphs are the lines of one text, and no sentences that lack their stops."""
        unfinished = sum(not self._page.is_stop(line[-1]) for line in lines[:-1])
        if not unfinished or 4 * unfinished < len(lines) - 1:
            return False
        if 2 * sum(map(self._has_caesura, lines)) > len(lines):
            return True
        if any(self._words[index] in ".,;" for line in lines for index in line):
            carried_on = sum(
                not self._page.is_stop(a[-1]) and (self._words[a[-1]] == "," or not self._page.is_capitalised(b[0]))
                for a, b in pairwise(lines)
            )
            if carried_on and 4 * carried_on >= len(lines) - 1:
                return True
        lengths = sorted(sum(len(self._words[index]) for index in line) for line in lines[:-1])
        return unfinished > 2 and lengths[-1] < 2 * lengths[0]

    def _has_caesura(self, line: list[int]) -> bool:
        return any(self._page.has_gap_before(b) and not self._page.is_stop(a) for a, b in pairwise(line) if b > a + 1)

    def _section_starts(self) -> Iterator[int]:
        """The section numbers between a full stop and a capital, on one line."""
        for line in self._page.lines if SECTION in self.references.values() else ():
            previous = None
            for index, following in pairwise(line):
                if index not in self.references:
                    previous = index
                elif self.references[index] == SECTION and previous is not None:
                    if self._divides(previous, following):
                        yield index
                    previous = None

    def _divides(self, last: int, first: int) -> bool:
        """Whether a full stop after a whole word, not a numeral or an abbreviation, meets a capital."""
        if self._words[last] not in ".?!" or last == 0 or not self._page.is_capitalised(first):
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
