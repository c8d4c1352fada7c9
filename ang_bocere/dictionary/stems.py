"""A stem with its table of endings, and the changes that stems undergo."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_VOWEL = "aeiouyæāēīōūȳǣ"
_LAST_VOWEL = re.compile(f"[{_VOWEL}]+(?=[^{_VOWEL}]*$)")
_WEAK_SYLLABLE = re.compile(f"([{_VOWEL}][^{_VOWEL}]+)[aeiou]([cdglmnrsð])$")


class Stem(NamedTuple):
    """`table` names a table of endings, or else is the cells of a whole form."""

    letters: str
    table: str


def parse_forms(forms: Iterable[str], prefix: str = "") -> Iterator[Stem]:
    """Read forms as an entry lists them."""
    for form in forms:
        letters, _, table = form.partition(":")
        yield Stem(prefix + letters.removesuffix("-"), table)


def last_vowel(stem: str) -> str:
    match = _LAST_VOWEL.search(stem)
    return match[0] if match else ""


def set_vowel(stem: str, vowel: str) -> str:
    return _LAST_VOWEL.sub(vowel, stem)


def syncopate(stem: str) -> str:
    """A stem without its weak last vowel, as in engl-es and hālg-a."""
    return _WEAK_SYLLABLE.sub(r"\1\2", stem)
