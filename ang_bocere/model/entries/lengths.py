"""An editor's length marks as evidence.

A macron counts, unless many of a text's macrons are on short vowels, as where they stand for abbreviations.
Scribes used acutes freely, so they count only in a text whose other words bear them out.
The lack of a mark counts only in a text that marks most long vowels.
"""

import re
import unicodedata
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
# Macrons are distrusted only where this many words have one, and this share of them go against the dictionary.
MIN_DOUBTED_MACRONS, MIN_WRONG_MACRONS = 10, 0.35
# A text in which fewer of all the forms have a mark is not looked into, which saves time.
MIN_SHARE_OF_ALL = 0.1
_SYLLABLE = re.compile(f"(?:[aeiouyæ][{MACRON}{ACUTE}]?)+")
_MARK = re.compile("[\u0301\u0302\u0304]")


class Marking(NamedTuple):
    """How a text marks length."""

    trusts_acutes: bool = False
    is_complete: bool = False
    trusts_macrons: bool = True

    @property
    def marks(self) -> str:
        return MACRON * self.trusts_macrons + ACUTE * self.trusts_acutes


# What a word's spelling shows. The lowest bit is set if its unmarked syllables are short, and above that is a bit for
# each syllable that is marked long.
Lengths = int
UNKNOWN: Lengths = 0
MAX_SYLLABLES = 32


@lru_cache(maxsize=2**16)
def long_syllables(word: str, marks: str = MACRON) -> int:
    """A bit for each syllable, from the first, whose vowel has one of the marks."""
    syllables = _SYLLABLE.findall(unicodedata.normalize("NFD", word.lower()))
    return sum(
        1 << place for place, vowel in enumerate(syllables[:MAX_SYLLABLES]) if any(mark in vowel for mark in marks)
    )


@lru_cache(maxsize=2**16)
def has_marks(form: str) -> bool:
    return bool(_MARK.search(unicodedata.normalize("NFD", form if form.isalpha() else SPELLING.unescape(form))))


def read_lengths(form: str, marking: Marking) -> Lengths:
    return long_syllables(SPELLING.marked(form), marking.marks) << 1 | marking.is_complete


def find_marking(forms: Iterable[str], expected: Callable[[str], set[int]]) -> Marking | None:
    """`expected` gives the patterns of long syllables that a form's readings have. A text without marks has none."""
    types = set(forms)
    if not (spelled := {form: SPELLING.marked(form) for form in filter(has_marks, types)}):
        return None

    def witnesses(mark: str) -> list[tuple[int, set[int]]]:
        found = ((form, long_syllables(marked, mark)) for form, marked in spelled.items())
        return [(longs, patterns) for form, longs in found if longs and (patterns := expected(form))]

    acutes, macrons = witnesses(ACUTE), witnesses(MACRON)
    right = sum(any(longs & pattern for pattern in patterns) for longs, patterns in acutes)
    wrong = sum(all(longs & ~pattern for pattern in patterns) for longs, patterns in macrons)
    marking = Marking(
        trusts_acutes=right >= max(MIN_WITNESSES, MIN_RIGHT_ACUTES * len(acutes)),
        trusts_macrons=len(macrons) < MIN_DOUBTED_MACRONS or wrong < MIN_WRONG_MACRONS * len(macrons),
    )
    with_marks = {form for form, marked in spelled.items() if long_syllables(marked, marking.marks)}
    if len(with_marks) < MIN_SHARE_OF_ALL * len(types):
        return marking
    long = [form in with_marks for form in types if (patterns := expected(form)) and all(patterns)]
    return marking._replace(is_complete=sum(long) >= max(MIN_WITNESSES, MIN_MARKED_SHARE * len(long)))


def length_cost(longs: int | None, lengths: Lengths) -> float:
    marked, is_complete = divmod(lengths, 2)
    if longs is None:
        return 0.0
    return MARKED_COST * (marked & ~longs).bit_count() + UNMARKED_COST * is_complete * (longs & ~marked).bit_count()
