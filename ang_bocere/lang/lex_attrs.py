"""Attributes that depend on the form alone."""

import re
from collections.abc import Callable
from typing import Any

from spacy.attrs import IS_STOP, LIKE_NUM, NORM

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.stop_words import STOP_WORDS

# Scribes add as freely as they subtract (viiii, xxxx), and may write the last i as j.
ROMAN_NUMERAL = re.compile(r"(?=.)m{0,4}(?:c[md]|d?c{0,4})(?:x[cl]|l?x{0,4})(?:i[xv]|v?i{0,4}j?)")

_UNITS = "twa ðreo feower fif six siex syx sex seofon seofan eahta ehta nigon nigan".split()
_NUMBER_WORD = re.compile(
    rf"""
      (?:an|anne|ænne|anes|anre|anum|twegen|twam|twæm|tweg[r]?a|tu|ðrie|ðri|ðry|ðrim|ðreora)
    | (?:{"|".join(_UNITS)}|t[iye]e?n|endleofan|endlufon|twelf)(?:e|a|um)?
    | (?:{"|".join(_UNITS)})t?t[iye]e?n(?:e|a|um)
    | (?:hund)?(?:twen|ðrit?|ðryt?|teon|twelf|endleof|{"|".join(_UNITS)})tig(?:e|es|a|um|ra)?
    | (?:hund|hundred|ðusend)(?:e|a|u|um)?
    | (?:form|ðridd|feorð|fift|s[iy]e?xt|seofoð|eahtoð|nigoð|teoð|endleft|twelft)(?:a|e|an|um)
    """,
    re.VERBOSE,
)


def like_num(text: str) -> bool:
    norm = SPELLING.fold(text)
    return bool(norm.isdecimal() or ROMAN_NUMERAL.fullmatch(norm) or _NUMBER_WORD.fullmatch(norm))


def is_stop(text: str) -> bool:
    return SPELLING.fold(text) in STOP_WORDS


def norm(text: str) -> str:
    return SPELLING.fold(text)


LEX_ATTRS: dict[int, Callable[[str], Any]] = {LIKE_NUM: like_num, IS_STOP: is_stop, NORM: norm}
