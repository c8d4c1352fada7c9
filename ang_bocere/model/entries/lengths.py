"""An editor's length marks as evidence.

A macron always counts. Scribes used acutes freely, so they count only in a text whose other words bear them out.
The lack of a mark counts only in a text that marks most long vowels.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ang_bocere.lang.patterns import SPELLING

MACRON, ACUTE = "\u0304", "\u0301"
# What it costs a reading that a vowel which it has short is marked, and that one which it has long is not.
MARKED_COST, UNMARKED_COST = 12.0, 2.5
MIN_WITNESSES = 3
MIN_RIGHT_ACUTES = 0.85
MIN_MARKED_SHARE = 0.7
_SYLLABLE = re.compile(f"(?:[aeiouyæ][{MACRON}{ACUTE}]?)+")
_MARK = re.compile("[\u0301\u0302\u0304]")


class Marking(NamedTuple):
    """How a text marks length."""

    trusts_acutes: bool = False
    is_complete: bool = False


# What a word's spelling shows: a bit for each syllable that is marked long, and whether the others are short.
Lengths = tuple[int, bool]
UNKNOWN: Lengths = (0, False)


@lru_cache(maxsize=2**16)
def long_syllables(word: str, marks: str = MACRON) -> int:
    """A bit for each syllable, from the first, whose vowel has one of the marks."""
    syllables = _SYLLABLE.findall(unicodedata.normalize("NFD", word.lower()))
    return sum(1 << place for place, vowel in enumerate(syllables) if any(mark in vowel for mark in marks))


def has_marks(text: str) -> bool:
    return bool(_MARK.search(unicodedata.normalize("NFD", "".join(set(text)))))


def read_lengths(form: str, marking: Marking) -> Lengths:
    longs = 0 if form.isascii() else long_syllables(SPELLING.marked(form), MACRON + ACUTE * marking.trusts_acutes)
    return longs, marking.is_complete


def find_marking(forms: Iterable[str], expected: Callable[[str], set[int]]) -> Marking:
    """`expected` gives the patterns of long syllables that a form's readings have."""
    tally: Counter[str] = Counter()
    for form in set(forms):
        if patterns := expected(form):
            marked = SPELLING.marked(form)
            macrons, acutes = long_syllables(marked), long_syllables(marked, ACUTE)
            tally["acutes"] += bool(acutes)
            tally["right acutes"] += any(acutes & pattern for pattern in patterns)
            if all(patterns):
                tally.update({"long": 1, "with macrons": bool(macrons), "with either": bool(macrons | acutes)})
    trusts_acutes = tally["right acutes"] >= max(MIN_WITNESSES, MIN_RIGHT_ACUTES * tally["acutes"])
    marked_words = tally["with either" if trusts_acutes else "with macrons"]
    return Marking(trusts_acutes, marked_words >= max(MIN_WITNESSES, MIN_MARKED_SHARE * tally["long"]))


def length_cost(longs: int | None, lengths: Lengths) -> float:
    marked, is_complete = lengths
    if longs is None:
        return 0.0
    return MARKED_COST * (marked & ~longs).bit_count() + UNMARKED_COST * is_complete * (longs & ~marked).bit_count()
