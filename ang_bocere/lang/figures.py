"""Describe each number in a text by what stands around it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from ang_bocere.lang.blanks import count_line_breaks, is_blank
from ang_bocere.lang.lines import Lines
from ang_bocere.lang.marks import inner_marks
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.references import LINE
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.lang.stop_words import STOP_WORDS

MAX_DIGITS = 5
ANNAL_OPENINGS = ("Her", "HER")
# How many tokens are searched for a figure's neighbour, so that a run of marks costs linear time.
_REACH = 8


@dataclass(eq=False, slots=True)
class Figure:
    index: int
    value: int
    # Counted from 1, among the lines that have words. A figure on a line of its own belongs to the next.
    line: int
    # It may stand for a word, as 7 does.
    is_sign: bool = False
    opens_text: bool = False
    opens_line: bool = False
    ends_line: bool = False
    # It is in the margin, with a wide gap or a whole line between it and the words.
    is_apart: bool = False
    # It is printed onto the end of a word, or onto the punctuation after one.
    is_appended: bool = False
    is_joined: bool = False
    after_stop: bool = False
    after_punctuation: bool = False
    before_point: bool = False
    before_punctuation: bool = False
    before_capital: bool = False
    # The next word has a capital and is no name, so it opens a sentence.
    before_opening: bool = False
    before_and: bool = False
    before_annal: bool = False

    @property
    def is_in_margin(self) -> bool:
        return self.opens_line or self.ends_line

    @property
    def is_between_sentences(self) -> bool:
        return self.after_stop and self.before_capital


def find_figures(page: Lines, marks: Container[int]) -> Iterator[Figure]:
    """The figures among the tokens, and the line numbers inside broken words. `marks` are tokens to look past."""
    if not any(_is_figure(page.words[index]) for index, _ in page.unusual):
        return
    has_words = (any(i not in marks and not _is_figure(page.words[i]) for i in line) for line in page.lines)
    numbers = list(accumulate(has_words, initial=1))
    for index, line in page.unusual:
        word = page.words[index]
        if _is_figure(word):
            yield _describe(page, marks, index, line, numbers[line])
        for offset, kind, value in inner_marks(word):
            if kind == LINE:
                is_left = count_line_breaks(word[:offset]) > 0
                yield Figure(index, int(value), numbers[line] + is_left, opens_line=is_left, ends_line=not is_left)


def _is_figure(word: str) -> bool:
    return word.isdecimal() and word.isascii() and len(word) <= MAX_DIGITS


def _describe(page: Lines, marks: Container[int], index: int, line_index: int, line_number: int) -> Figure:
    words, line = page.words, page.lines[line_index]

    def shown(indices: range) -> Iterator[int]:
        return (i for i in islice(indices, _REACH) if i not in marks and not is_blank(words[i]))

    previous = next(shown(range(index - 1, -1, -1)), None)
    following = list(islice(shown(range(index + 1, len(words))), 2))
    opens_line, ends_line = previous is None or previous < line[0], index == line[-1]
    opens_paragraph = previous is None or (opens_line and line_index in page.gaps)
    after = [SPELLING.plain(words[i]) for i in following] + ["", ""]
    # An opening quotation mark does not hide the word.
    word = after[1] if after[0] == '"' else after[0]
    is_capital = word[:1].isupper()
    gap_before = not opens_line and page.has_gap_before(index)
    gap_after = not ends_line and page.has_gap_before(index + 2)
    return Figure(
        index,
        int(words[index]),
        line_number,
        is_sign=SPELLING.read_sign(words[index]) != words[index],
        opens_text=previous is None,
        opens_line=opens_line,
        ends_line=ends_line,
        is_apart=(opens_line and (ends_line or gap_after)) or (ends_line and gap_before),
        is_appended=_is_appended(page, index),
        is_joined=page.is_joined(index) and index - 1 not in marks,
        after_stop=opens_paragraph or page.is_stop(previous or 0),
        after_punctuation=previous is None or is_punctuation(SPELLING.plain(words[previous])),
        before_point=not ends_line and after[0] == ".",
        before_punctuation=not ends_line and is_punctuation(after[0]) and SPELLING.follows_numeral(after[0]),
        before_capital=is_capital,
        before_opening=is_capital and (word.lower() in STOP_WORDS or word.endswith("lice")),
        before_and=SPELLING.read_sign(word).lower() == "and",
        before_annal=(after[1] if is_punctuation(after[0]) else after[0]) in ANNAL_OPENINGS,
    )


def _is_appended(page: Lines, index: int) -> bool:
    if page.is_joined(index + 1) and not is_punctuation(page.words[index + 1]):
        return False
    for position in range(index, max(0, index - _REACH), -1):
        before = SPELLING.plain(page.words[position - 1])
        if not page.is_joined(position) or before in "-(/":
            return False
        if not is_punctuation(before):
            return before.isalpha()
    return False
