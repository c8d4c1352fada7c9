"""The order of Clark Hall's dictionary: æ counts as ae, þ and ð follow t, and ge- and length marks are ignored."""

import re
import unicodedata

from ang_bocere.lang.patterns import SPELLING

# The tilde sorts after every letter.
_PLACES = str.maketrans({"æ": "ae", "œ": "oe", "ð": "t~"})
_ONSET = "[bcfgp][lr]|[cgh]n|fn|[cdhstðþ]w|[dhtwðþ]r|[hw]l|s[ctp]r?|s[lmn]|[bcdfghklmnprstwðþ]"
# The prefix stands before what could begin a word. Before a or o, the e is mostly part of the root, as in geard.
_PREFIX = re.compile(
    rf"""ge[-·]
    | (?!gegn|gese$|gena$) ge
      (?= (?:{_ONSET})[aeiouyæāēīōūȳǣ] | [eiuyæēīūȳǣ]..
        | [aā](?:n|[cs][sc]|x|g|h|rian|rwe|rn) | o(?:p|ff|fe|n[^dg]|rt|rw) )
    """,
    re.VERBOSE,
)


def split_prefix(headword: str) -> tuple[str, str]:
    """`("ge", "sēon")` for `gesēon`, and `("", "geard")` for `geard`. A name's capital keeps it whole."""
    prefix = _PREFIX.match(headword.replace("ġ", "g").replace("ċ", "c"))
    cut = prefix.end() if prefix else 0
    return headword[:cut], headword[cut:]


def letters(headword: str) -> str:
    """The letters that decide a word's place."""
    return SPELLING.fold(split_prefix(headword)[1]).translate(_PLACES)


def dictionary_order(headword: str) -> tuple[str, bool, str]:
    """Of two words with the same letters, the one without ge- comes first, and then the one with short vowels."""
    return letters(headword), bool(split_prefix(headword)[0]), unicodedata.normalize("NFD", headword.lower())


def initial(headword: str) -> str:
    """The letter that a word stands under."""
    key = letters(headword)
    return "Þ, Ð" if key.startswith("t~") else key[:1].upper()
